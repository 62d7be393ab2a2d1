import json

import msgspec
from django.utils import timezone

from game.play.models import Status
from game.races.core.crowd_standings import read_crowd_standings
from game.races.core.standings import read_standings
from game.races.models import Race


def test_a_large_field_shows_its_leaders_its_furthest_players_and_the_viewer(records):
    for place in range(1, 31):
        records.game(f"won{place}", Status.WON, stars=3, time_ms=60_000 + place, cards_home=52)
    playing = [records.game(f"at{home}", Status.PLAYING, cards_home=home) for home in range(30)]
    last = playing[0].player_id

    shared, own_rows = read_standings(Race.objects.get(), [last], timezone.now())

    assert [(row["rank"], row["username"]) for row in shared["rows"]] == [
        *((place, f"won{place}") for place in range(1, 11)),
        *((60 - home, f"at{home}") for home in range(29, 19, -1)),
    ]
    assert (shared["players"], own_rows[last]["rank"]) == (60, 60)
    assert json.dumps(own_rows[last]["bot"]) == "false"


def test_the_shared_snapshot_of_a_crowd_agrees_with_its_exact_standings(records):
    for place in range(15):
        records.game(f"won{place}", Status.WON, stars=1 + place % 3, time_ms=60_000, cards_home=52)
    for home in range(45):
        records.game(f"at{home}", Status.LOST if home % 4 else Status.PLAYING, cards_home=home // 2)
    race, now = Race.objects.get(), timezone.now()
    everyone = list(race.games.values_list("player", flat=True))

    shared, own_rows = read_crowd_standings(race, [*everyone, 10**9], now)

    assert (shared, own_rows) == read_standings(race, everyone, now)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(shared)) == shared
