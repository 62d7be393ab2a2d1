from itertools import groupby
from operator import attrgetter

from django.db import migrations
from django.db.models import Min
from openskill.models import PlackettLuce

FIRST_RATING = 1500
POINTS_PER_MU = 40


def keep_unlisted_races_private(apps, schema_editor):
    alias = schema_editor.connection.alias
    races = apps.get_model("races", "Race").objects.using(alias)
    races.filter(room__listed=False).update(private=True)
    games = apps.get_model("play", "Game").objects.using(alias)
    games.filter(race_id__in=races.filter(private=True).values("pk")).update(private=True)


def fill_skills(apps, schema_editor):
    """Rates each race again from its stored places, to find the skills behind its points."""
    alias = schema_editor.connection.alias
    changes = apps.get_model("races", "RatingChange").objects.using(alias)
    model, latest = PlackettLuce(), {}
    rows = list(changes.order_by("at", "race", "player"))
    for _, field in groupby(rows, attrgetter("race_id")):
        field = list(field)
        before = [latest.get((row.player_id, row.rules_key)) for row in field]
        skills = [model.rating(was.mu, was.sigma) if was else model.rating() for was in before]
        if len(field) > 1:
            teams = model.rate([[skill] for skill in skills], [float(row.place) for row in field])
            skills = [skill for (skill,) in teams]
        shown = [model.mu + (row.after - FIRST_RATING) / POINTS_PER_MU for row in field]
        # Points that these racers cannot account for came from one who has since been deleted.
        is_whole = len(field) > 1 and all(
            abs(skill.mu - mu) * POINTS_PER_MU <= 0.5 for skill, mu in zip(skills, shown)
        )
        for row, was, skill, mu in zip(field, before, skills, shown):
            row.mu, row.sigma = skill.mu if is_whole else mu, skill.sigma
            row.races, row.racers = was.races + 1 if was else 1, len(field) + (not is_whole)
            latest[row.player_id, row.rules_key] = row
    for rating in apps.get_model("races", "Rating").objects.using(alias):
        if row := latest.get((rating.player_id, rating.rules_key)):
            row.mu, row.sigma = rating.mu, rating.sigma
    changes.bulk_update(rows, ["mu", "sigma", "races", "racers"], batch_size=200)


def follow_earlier_rulings(apps, schema_editor):
    """Leaves a worker to rate again from the first race that a ruling or a ban has touched."""
    alias = schema_editor.connection.alias
    seats = apps.get_model("races", "Seat").objects.using(alias)
    seats = seats.filter(rated=True, race__ended_at__isnull=False)
    touched = seats.filter(game__player__is_active=False) | seats.filter(game__case__ruling__gt="")
    ladders = apps.get_model("races", "Ladder").objects.using(alias)
    for rules_key, since in touched.values_list("race__rules_key").annotate(Min("race__ended_at")):
        ladders.create(rules_key=rules_key, stale_since=since)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0002_privacy_and_rerating"),
        ("play", "0004_remove_game_submitted"),
        ("moderation", "0001_initial"),
    ]
    operations = [
        migrations.RunPython(keep_unlisted_races_private),
        migrations.RunPython(fill_skills),
        migrations.RunPython(follow_earlier_rulings),
    ]
