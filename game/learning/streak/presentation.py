"""A player's ladder under one rule set, as the API, its page and the export show it."""

from typing import TypedDict

from accounts.models import User
from game.engine.rules import Rules
from game.learning.streak.climbing import grade_at, height_after, top_rung
from game.learning.streak.models import Ladder, Rung
from game.play.models import Status

RUNGS_SHOWN = 100


class RungJson(TypedDict):
    """`number` is its place in the run. `streak` is the win streak after it, and is null while the
    game is open, being verified or flagged."""

    number: int
    game: str
    grade: int
    status: Status
    moves: int
    streak: int | None


class WinStreakJson(TypedDict):
    """`run` has the last 100 games of the run that is under way, or else of the one that ended.

    `grade` is that of the open `game`, or of the deal that `POST /games` would give, and
    `next_grade` that of the one after it. `ended_on` is the length of a run that has just ended.
    """

    rules: str
    current: int
    best: int
    game: str | None
    grade: int
    next_grade: int
    ended_on: int | None
    run: list[RungJson]


def win_streak_json(player: User | None, rules: Rules) -> WinStreakJson:
    stored = player and player.ladders.filter(rules_key=rules.key).first()
    ladder = stored or Ladder()
    top = top_rung(player, rules.key) if player and stored else None
    height, run = height_after(top), _run_up_to(top) if top else []
    playing = top if top and top.game.status == Status.PLAYING else None
    counted = [rung["streak"] for rung in run if rung["streak"] is not None]
    return {
        "rules": rules.key,
        "current": ladder.current,
        "best": ladder.best,
        "game": playing.game_id if playing else None,
        "grade": playing.grade if playing else grade_at(height),
        "next_grade": grade_at(height + 1),
        "ended_on": [0, *counted][-2] if run and run[-1]["streak"] == 0 else None,
        "run": run,
    }


def _run_up_to(top: Rung) -> list[RungJson]:
    first_step = top.step - min(top.height, RUNGS_SHOWN - 1)
    rungs = Rung.objects.filter(line=top.line, step__range=(first_step, top.step))
    return [
        {
            "number": rung.height + 1,
            "game": rung.game_id,
            "grade": rung.grade,
            "status": Status(rung.game.status),
            "moves": rung.game.moves,
            "streak": rung.streak,
        }
        for rung in rungs.select_related("game").order_by("step")
    ]
