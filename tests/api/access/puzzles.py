from tests.puzzles.puzzling import mistake_of
from tests.races.racing import ok


def set_scene(callers):
    owner = callers["owner"]
    puzzle, mistake = ok(owner.get("/puzzles/daily")), mistake_of(owner)
    return {"puzzle": puzzle["id"], "thrown": mistake["game_id"], "blunder": mistake["seq"]}
