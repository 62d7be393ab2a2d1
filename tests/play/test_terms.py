from dataclasses import replace

import pytest
from django.utils import timezone

from accounts.models import User
from game.engine.variants import EASY
from game.play.models import Game
from game.play.starting import GameRequest, start_drawn
from game.play.terms import SOLO, TERMS
from tests.races.racing import open_room, quick_race, race_in
from tests.support.players import error_of


@pytest.fixture
def new_way(player, monkeypatch):
    """A game under terms that no code, column or constraint has heard of."""
    terms = replace(SOLO, key="one-long-new-way", name="trial", undo=False, hints=False)
    monkeypatch.setitem(TERMS, terms.key, terms)
    return {"id": start_drawn(terms, GameRequest(User.objects.get(), timezone.now()), EASY).game.pk}


def reason_of(response):
    return response.json()["error"]["reason"]


def test_new_terms_forbid_what_they_say(player, new_way):
    assert player.game(new_way)["terms"]["undo"] is False
    assert reason_of(player.act(new_way, "t1-c1", "undo")) == "no_undo"
    assert reason_of(player.act(new_way, "t1-c1", "restart")) == "no_undo"
    assert reason_of(player.post(f"/games/{new_way['id']}/hint", seq=1)) == "no_hints"


def test_new_terms_are_guarded_with_no_deadline_and_ranked(player, nobody, new_way):
    solution = f"/deals/{Game.objects.get().deal.number}/solution"
    assert error_of(nobody.get(solution)) == (403, "guarded")
    assert nobody.game(new_way)["guard_reason"] == SOLO.guard.reason
    player.win(new_way)
    assert nobody.get(solution).status_code < 300
    assert player.get("/leaderboards/global", difficulty="easy").json()["me"]["rank"] == 1


def test_a_room_and_a_quick_race_share_a_mode_and_not_their_terms(player, rival):
    [in_room], (quick, _) = race_in(open_room(player), player), quick_race(player, rival)
    assert [
        (game["mode"], game["terms"]["key"], game["terms"]["hints"]) for game in (in_room, quick)
    ] == [("race", "room", True), ("race", "quick", False)]
