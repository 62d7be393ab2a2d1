from tests.tournaments.contests import (
    add_season,
    challenge,
    found_club,
    lose_next,
    open_next,
    organise,
)


def set_scene(callers):
    owner, winner, loser = callers["owner"], callers["winner"], callers["loser"]
    club = found_club(owner, winner)
    paths = {
        "running": organise(owner, deals=1),
        "coming": organise(owner, starts_at="2027-03-10T12:00:00Z"),
        "members_only": organise(owner, club=club["slug"]),
        "waiting": challenge(owner, winner),
        "played": challenge(owner, loser),
    }
    for player, name in ((owner, "played"), (loser, "played"), (loser, "running")):
        lose_next(player, paths[name])
    open_next(winner, paths["running"])
    season = add_season(owner, club)
    ids = {name: path.rpartition("/")[2] for name, path in (paths | {"season": season}).items()}
    return ids | {"club": club["slug"]}
