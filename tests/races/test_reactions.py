from datetime import timedelta

from game.races import tasks
from game.races.models import Reaction
from tests.races.racing import ok, open_room
from tests.support.players import error_of


def test_a_room_sees_each_members_latest_reaction_for_a_moment(player, rival, new_player, clock):
    room, elsewhere = open_room(player, rival), open_room(outsider := new_player())
    for member, reaction in ((player, "hello"), (rival, "hello"), (player, "good_luck")):
        ok(member.post(f"{room}/react", reaction=reaction))
    said = [(each["username"], each["reaction"]) for each in ok(rival.get(room))["reactions"]]
    assert said == [(rival.username, "hello"), (player.username, "good_luck")]
    assert ok(outsider.get(elsewhere))["reactions"] == []

    assert error_of(outsider.post(f"{room}/react", reaction="hello")) == (403, "not_a_member")
    assert error_of(player.post(f"{room}/react", reaction="free text")) == (400, "invalid")
    clock.shift(timedelta(seconds=10))
    assert ok(rival.get(room))["reactions"] == []
    tasks.purge_rooms()
    assert not Reaction.objects.exists()
