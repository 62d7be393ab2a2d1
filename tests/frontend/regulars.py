"""Players with a past, for the profile and account pages and the moderators' queue."""

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from accounts.resets import reset_link
from accounts.services import sign_up
from game.engine.variants import EASY
from game.races.dailies.schedule import DAY, ensure_daily
from game.races.models import Race, Rating, RatingChange
from tests.frontend.crowd import daily, win, win_deal_one


def make_regulars(password):
    regular, speedy, moderator, forgetful = (
        sign_up(name, password) for name in ("W" * 24, "Speedy", "Mod", "Forgetful")
    )
    for days_ago, seconds in ((3, 260), (2, 150), (1, 200), (0, 131)):
        ensure_daily(timezone.now().date() - days_ago * DAY, EASY)
        # The running server would end an open game of a past daily, if it saw one.
        with transaction.atomic():
            won = win(daily(regular, days_ago=days_ago), seconds, undos=days_ago % 2)
    win_deal_one(regular, 140)
    win(daily(speedy), 4)
    moderator.is_staff = True
    moderator.save()
    moderator.groups.add(Group.objects.get(name="Moderators"))

    ratings = (1560, 1532, 1590, 1618)
    rated = {"player": regular, "rules_key": EASY.key, "provisional": False}
    rated |= {"mu": 27, "sigma": 4, "races": len(ratings)}
    Rating.objects.create(**rated, rating=ratings[-1])
    for age, (race, after) in enumerate(zip(Race.objects.all(), ratings[::-1], strict=False)):
        at = timezone.now() - age * DAY
        RatingChange.objects.create(
            **rated, race=race, place=1, racers=2, before=1500, after=after, at=at
        )
    return {"name": regular.username, "won": won.pk, "reset": reset_link(forgetful)}
