import pytest

from accounts.managing import set_banned
from accounts.services import merge_guest
from leaderboards.records import Figure, newest_records, record_history, record_holders


def holders(figure=Figure.TIME, rules="medium"):
    return [win.player.username for win in record_holders(rules, figure)]


def solo(records, name, **figures):
    return records.win(name, mode="solo", **figures)


def test_only_a_strictly_better_win_takes_a_record(records):
    for name, time_ms, moves in [
        ("Ann", 90_000, 95),
        ("Bob", 95_000, 80),
        ("Cy", 80_000, 80),
        ("Di", 80_000, 99),
        ("Ed", 85_000, 79),
        ("Ann", 79_999, 90),
    ]:
        solo(records, name, time_ms=time_ms, moves=moves)
    assert holders() == ["Ann", "Cy", "Ann"]
    assert holders(Figure.MOVES) == ["Ed", "Bob", "Ann"]
    assert [record.margin for record in record_history("medium", Figure.TIME)] == [1, 10_000, None]
    assert record_history("hard", Figure.TIME) == []


@pytest.mark.parametrize(
    "fields", [{"mode": "practice"}, {"flag_reason": "Too fast."}, {"rules": "easy"}]
)
def test_a_win_that_sets_no_record(records, fields):
    records.win("Ann", time_ms=1000, moves=60, **{"mode": "solo"} | fields)
    assert holders() == holders(Figure.MOVES) == []


def test_a_bot_sets_none_and_a_paused_win_only_that_for_moves(records):
    records.player("Bot", is_bot=True)
    solo(records, "Bot", time_ms=1000, moves=60)
    solo(records, "Ann", was_paused=True)
    assert (holders(), holders(Figure.MOVES)) == ([], ["Ann"])


def test_a_ban_rewrites_the_history_and_a_merge_renames_it(records, worker):
    records.player("Guest", is_guest=True)
    for name, time_ms in [("Guest", 90_000), ("Cheat", 20_000), ("Bob", 70_000)]:
        solo(records, name, time_ms=time_ms)
    assert holders() == ["Cheat", "Guest"]
    set_banned(records.player("Cheat"), True)
    assert holders() == ["Bob", "Guest"]
    merge_guest(records.player("Guest"), records.player("Ann"))
    assert holders() == ["Bob", "Ann"]


def test_the_newest_records_are_those_that_stand(records):
    solo(records, "Ann", time_ms=90_000, moves=80)
    solo(records, "Bob", time_ms=70_000, moves=90)
    solo(records, "Cy", rules="double")
    newest = [(each.win.player.username, each.figure, each.margin) for each in newest_records(3)]
    assert newest == [("Cy", "time_ms", None), ("Cy", "moves", None), ("Bob", "time_ms", 20_000)]
