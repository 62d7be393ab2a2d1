from datetime import timedelta

import pytest

from game.engine.board import Board
from game.engine.variants import MEDIUM
from game.learning.lessons.course import LESSONS
from game.learning.lessons.models import FinishedLesson
from tests.races.racing import PASSWORD, ok, sign_in, sign_up
from tests.support.players import error_of


def finished(player):
    rows = ok(player.get("/lessons"))["results"]
    return {row["slug"]: row["finished_at"] for row in rows if row["finished_at"]}


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_is_short_and_its_boards_could_be_real(slug):
    tasks = LESSONS[slug]["tasks"]
    # At 200 words a minute and four seconds a move.
    words = sum(len(f"{task['text']} {task['praise']}".split()) for task in tasks)
    assert words * 0.3 + 4 * sum(len(task["solution"]) for task in tasks) < 120
    for task in tasks:
        board = Board.from_json(task["board"])
        cards = list(map(str, board.cards()))
        assert (len(board.columns), len(set(cards))) == (MEDIUM.columns, len(cards))
        assert {*task["goal"]["cards"], *(each["card"] for each in task["mistakes"])} <= {*cards}


def test_anyone_reads_the_lessons_and_a_guest_finishes_each_once(player, nobody, clock):
    assert ok(nobody.get("/lessons"))["next_lesson"] == "foundations"
    assert ok(nobody.get("/lessons/cells"))["tasks"][0]["solution"] == ["t1-c1", "t1-f"]
    assert error_of(player.post("/lessons/juggling/finish")) == (404, "not_found")
    assert nobody.http.get("/lessons/juggling").status_code == 404

    first = ok(player.post("/lessons/foundations/finish"))
    clock.shift(timedelta(hours=1))
    assert ok(player.post("/lessons/foundations/finish")) == first
    assert (first["next_lesson"], finished(nobody)) == ("cells", {})
    for slug in LESSONS:
        last = ok(player.post(f"/lessons/{slug}/finish"))
    assert last["next_lesson"] is None


def test_progress_follows_a_guest_into_an_account_and_goes_with_it(player, rival, clock):
    sign_up(rival)
    for slug in ("foundations", "runs"):
        ok(rival.post(f"/lessons/{slug}/finish"))
    before = finished(rival)
    clock.shift(timedelta(hours=1))
    for slug in ("foundations", "cells"):
        ok(player.post(f"/lessons/{slug}/finish"))
    guests = finished(player)

    sign_in(player, rival)
    assert finished(rival) == guests | before
    assert [row["slug"] for row in rival.export()["lessons"]] == ["foundations", "cells", "runs"]
    assert rival.post("/account/delete", password=PASSWORD).status_code == 204
    rival.worker.run()
    assert not FinishedLesson.objects.exists()
