from tests.races.racing import ok
from tests.social.clubbing import found, slug_of


def set_scene(callers):
    owner, winner, loser = callers["owner"], callers["winner"], callers["loser"]
    private, open_club = found(owner, winner, private=True), found(owner, winner)
    ok(owner.post(f"{private}/invite", username=loser.username))
    ok(owner.post(f"/players/{winner.username}/follow"))
    return {
        "private": slug_of(private),
        "open": slug_of(open_club),
        "invite": ok(owner.get(private))["invite"],
    }
