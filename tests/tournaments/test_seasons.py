"""A club's tournaments, and the table of its season."""

import csv

from accounts.managing import declare_bot
from game.play.models import Game
from game.play.verification.rulings import remove_win
from tests.races.racing import ok, sign_up
from tests.support.players import error_of
from tests.tournaments.contests import (
    DAY,
    HOUR,
    add_season,
    found_club,
    lose_next,
    names,
    open_next,
    order,
    organise,
    pass_time,
    told,
    user,
    win_next,
)


def table(viewer, season):
    rows = ok(viewer.get(season))["results"]
    return [(row["rank"], row["username"], row["points"], row["earned"]) for row in rows]


def test_a_season_adds_up_the_points_of_its_finished_tournaments(new_player):
    ann, bob, cat, dan, idle, bot = members = [new_player() for _ in range(6)]
    club = found_club(*members)
    declare_bot(user(sign_up(bot)))
    season, first = add_season(ann, club), organise(ann, club=club["slug"], bots=True)
    win_next(bot, first, seconds=30)
    best = win_next(bob, first, seconds=60)
    win_next(ann, first), lose_next(cat, first), lose_next(dan, first), open_next(idle, first)
    assert table(ann, season) == []
    pass_time(ann, DAY)
    # Its own clocks say the 10th, when UTC has gone on to the 11th.
    evening = {"club": club["slug"], "time_zone": "America/Los_Angeles"}
    second = organise(ann, starts_at="2027-03-10T19:00", **evening)
    outside = organise(ann, starts_at="2027-03-11T00:00", minutes=600, **evening)
    pass_time(ann, 15 * HOUR)
    win_next(cat, second)
    pass_time(ann, 6 * HOUR)
    win_next(dan, outside)
    pass_time(ann, DAY)
    assert table(idle, season) == [
        (1, bob.username, 100, [100, None]),
        (1, cat.username, 100, [0, 100]),
        (3, ann.username, 75, [75, None]),
        (4, dan.username, 0, [0, None]),
    ]
    remove_win(Game.objects.get(pk=best["id"]))
    assert [row[1] for row in table(idle, season)[:2]] == names(ann, cat)


def test_a_removed_member_cannot_play_on_and_their_past_results_stay(player, rival):
    club = found_club(player, rival)
    season, past = add_season(player, club), organise(player, club=club["slug"])
    assert told(rival) == ["tournament_scheduled"]
    win_next(rival, past)
    pass_time(player, 2 * HOUR)
    running = organise(player, club=club["slug"])
    coming = organise(player, club=club["slug"], starts_at="2027-03-10T12:00Z")
    lose_next(rival, running), ok(rival.post(f"{coming}/join"))
    ok(player.post(f"/clubs/{club['slug']}/remove", username=rival.username))
    assert rival.post(f"/clubs/{club['slug']}/join", invite=club["invite"]).status_code >= 400
    assert rival.post(f"{running}/next").status_code == 404
    assert order(player, coming) == []
    assert table(player, season) == [(1, rival.username, 100, [100, None, None])]


def test_only_admins_organise_and_only_members_enter(player, rival, new_player):
    club, outsider = found_club(player, rival, private=False), new_player()
    wanted = {"name": "A", "deals": 1, "minutes": 5, "club": club["slug"]}
    assert error_of(rival.post("/tournaments", **wanted)) == (403, "not_an_admin")
    assert player.post("/tournaments", access="open", **wanted).status_code == 400
    path = organise(player, club=club["slug"], starts_at="2027-03-10T12:00Z")
    assert error_of(outsider.post(f"{path}/join")) == (403, "not_a_member")
    assert len(ok(outsider.get("/tournaments", club=club["slug"]))["results"]) == 1
    season = add_season(player, club)
    assert add_season(player, club) == season
    assert player.post(f"{season}/settings", last_day="2027-03-08").status_code == 400
    ok(player.post(f"/clubs/{club['slug']}/role", username=rival.username, role="admin"))
    assert ok(rival.post(f"{path}/settings", name="B"))["name"] == "B"
    assert ok(rival.post(f"{season}/delete")) == {"results": []}


def test_names_stay_text_in_pages_previews_and_spreadsheets(player, rival, client):
    sign_up(rival), ok(rival.post("/account/name", username="3-4"))
    club = found_club(player, rival, name="<b>=1+1", private=False)
    season = add_season(player, club, name="<i>")
    path = organise(player, club=club["slug"], name='=1+1 "><u>')
    win_next(rival, path), ok(player.post(f"{path}/join"))
    pass_time(player, 2 * HOUR)
    pages = [path, f"{path}/screen", f"{path}/deals/1", season, f"/clubs/{club['slug']}"]
    for address in [*pages, "/players/3-4"]:
        page = client.get(address).text
        assert "=1+1 &quot;&gt;&lt;u&gt;" in page, address
        assert not any(markup in page for markup in ("<b>=1+1", "<u>", "<i><")), address
    for address in (f"{path}/standings.csv", f"{season}/table.csv"):
        text = player.get(address).getvalue().decode("utf-8-sig")
        heading, row, *_ = csv.reader(text.splitlines())
        assert row[heading.index("username")] == "'3-4"
        assert all(cell[0].isalpha() for cell in heading)
