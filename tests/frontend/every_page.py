"""An address for each kind of page, and a server on which all of them have something to show."""

import json
from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from accounts.emails import confirmation_code
from accounts.models import User
from accounts.resets import reset_link
from accounts.services import sign_up
from frontend.board_tabs import TABS
from game.engine.variants import EASY
from game.races.dailies.schedule import DAY, ensure_daily, utc_day
from tests.frontend.crowd import daily, fill_boards, win
from tests.support.client import Client

PASSWORD = "four free cells"

# As the leader sees them, who is also on the staff.
PAGES = [
    *("/", "/variants", "/variants/freecell", "/how-to-play", "/privacy", "/offline"),
    *(f"/leaderboards?board={key}&difficulty=easy" for key in TABS if key != "deal"),
    *("/leaderboards?board=global&difficulty=easy&order=time", "/leaderboards?difficulty=hard"),
    *("/leaderboards?board=deal&deal=1", "/leaderboards?board=daily&difficulty=easy&limit=3"),
    *(
        "/daily",
        "/daily/{past_day}",
        "/leaderboards?board=daily&difficulty=easy&date={past_day}",
        "/races",
        "/races/quick",
        "/races/{race}",
        "/rooms/{room}",
    ),
    *("/races/{finished}/replay", "/beat/{rival}", "/watch", "/records?difficulty=easy"),
    *("/games/{run}/replay#5", "/games/{run}/replay?against={rival}#99", "/games/{rival}/report"),
    *("/import", "/deal/1/solution", "/embed/games/{run}", "/embed/leaderboards?difficulty=easy"),
    *("/tournaments", "/tournaments/new", "/tournaments/finished", "/tournaments/{tournament}"),
    *("/tournaments/{coming}/edit", "/tournaments/{tournament}/screen", "/challenges/new"),
    *("/tournaments/{tournament}/deals/1", "/tournaments/{challenge}"),
    *("/clubs", "/clubs/{club}", "/clubs/{club}/tournaments/new", "/clubs/{club}/seasons/{season}"),
    *("/friends?search=gu", "/inbox", "/players/{leader}", "/players/Friend"),
    *("/help", "/help/table"),
    *("/lessons", "/lessons/foundations", "/tour", "/win-streak"),
    *("/puzzles", "/puzzles/daily", "/puzzles/{puzzle}", "/games/{run}/mistakes"),
    *("/account", "/account/email/{confirmation}", "/staff", "/api/docs"),
    *("/deal/1", "/play?mode=practice", "/play/offline", "/games/{run}"),
    *("/admin/", "/admin/accounts/user/", "/admin/moderation/case/"),
    "/admin/moderation/case/{case}/change/",
    *("/admin/moderation/clubname/", "/admin/tournaments/tournament/"),
    "/admin/tournaments/tournament/{tournament}/change/",
]
NOBODYS_PAGES = ["/", "/signin", "/signup", "/forgot-password", "/reset/{reset}", "/admin/login/"]
ERROR_PAGES = {
    "/leaderboards?board=daily&stars=9": 400,
    "/games/{guarded}/replay": 403,
    "/no-such-page": 404,
}


def fill():
    """Runs in the server's shell."""
    found = fill_boards(PASSWORD)
    leader, friend = User.objects.get(username=found["leader"]), sign_up("Friend", PASSWORD)
    leader.is_staff = leader.is_superuser = True
    leader.unconfirmed_email = "leader@example.com"
    leader.save()
    leader.groups.add(Group.objects.get(name="Moderators"))
    too_fast = win(daily(sign_up("Speedy", PASSWORD), EASY), 1)
    daily(friend)
    past_day = utc_day(timezone.now()) - 3 * DAY
    past = ensure_daily(past_day, EASY)
    for seconds, player in enumerate((leader, friend), start=100):
        # The running server would end an open game of a past daily, if it saw one.
        with transaction.atomic():
            win(daily(player, days_ago=3), seconds)
    found |= {
        "finished": past.pk,
        "past_day": str(past_day),
        "race": too_fast.race_id,
        "case": too_fast.case.pk,
        "reset": reset_link(User.objects.get(username="Speedy")).rpartition("/")[2],
        "confirmation": confirmation_code(leader, leader.unconfirmed_email),
    }
    print(json.dumps(found))


def furnish(server):
    """Returns what the addresses above need."""
    found = json.loads(server.shell(f"import {__name__} as pages; pages.fill()"))
    leader, friend = (
        Client(server.url, Client(server.url).post("/auth/login", **account)["token"])
        for account in ({"username": n, "password": PASSWORD} for n in (found["leader"], "Friend"))
    )
    now = datetime.now(UTC)
    club = leader.post("/clubs", name="The Tuesday Club")["slug"]
    friend.post(f"/clubs/{club}/join")
    leader.post("/players/Friend/follow")
    days = {"first_day": str(now.date()), "last_day": str(now.date() + timedelta(days=30))}
    event = {"name": "Winter Open", "deals": 1, "minutes": 120, "access": "open"}
    tournament = leader.post("/tournaments", **event)["id"]
    for player in (leader, friend):
        player.post(f"/tournaments/{tournament}/join")
        game = player.post(f"/tournaments/{tournament}/next")
        player.post(f"/games/{game['id']}/actions", seq=1, actions=["t1-c1", "resign"])
    tomorrow = (now + timedelta(days=1)).isoformat()
    leader.post(f"/games/{found['run']}/review")
    return found | {
        "club": club,
        "season": leader.post(f"/clubs/{club}/seasons", name="Winter", **days)["id"],
        "tournament": tournament,
        "coming": leader.post("/tournaments", **event, starts_at=tomorrow)["id"],
        "challenge": friend.post("/challenges", username=found["leader"])["id"],
        "room": leader.post("/rooms", listed=True)["code"],
        "puzzle": leader.get("/puzzles/next")["id"],
    }
