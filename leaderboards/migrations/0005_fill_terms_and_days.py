from calendar import monthrange
from collections import defaultdict
from datetime import UTC, timedelta
from itertools import product
from operator import attrgetter

from django.db import migrations
from django.db.models import F
from django.db.models.functions import TruncDate

MODES = {"daily": "daily", "room": "race", "quick": "race", "solo": "solo"}


def tell_races_apart(apps, schema_editor):
    results = apps.get_model("leaderboards", "Result").objects.using(schema_editor.connection.alias)
    for key in ("room", "quick"):
        results.filter(game__terms_key=key).update(terms_key=key)


def count_wins_on_the_day_they_were_won(apps, schema_editor):
    alias = schema_editor.connection.alias
    results = apps.get_model("leaderboards", "Result").objects.using(alias)
    tallies = apps.get_model("leaderboards", "Tally").objects.using(alias)
    won_on = TruncDate("finished_at", tzinfo=UTC)
    late = results.exclude(terms_key="daily").alias(won_on=won_on).exclude(day=F("won_on"))
    late.update(day=won_on)

    # Everyone's, since the boards of periods that were over used to be purged.
    for player in list(results.values_list("player", flat=True).distinct()):
        boards = defaultdict(list)
        for win in results.filter(player=player, terms_key__in=MODES):
            for board, last_day in _boards(win):
                boards[board, last_day].append(win)
        tallies.filter(player=player).exclude(last_day=None).delete()
        tallies.bulk_create(
            tallies.model(board=board, last_day=last_day, player_id=player, **_figures(wins))
            for (board, last_day), wins in boards.items()
        )


def _boards(win):
    day, monday = win.day, win.day - timedelta(days=win.day.weekday())
    periods = (
        ("day", day, day),
        ("week", monday, monday + timedelta(days=6)),
        ("month", day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])),
    )
    filters = product(("", MODES[win.terms_key]), ("", win.stars))
    for (period, first_day, last_day), (mode, stars) in product(periods, filters):
        yield f"{'bots/' * win.by_bot}{win.rules_key}/{period}/{first_day}/{mode}/{stars}", last_day


def _figures(wins):
    fastest = min(wins, key=attrgetter("time_ms", "finished_at", "game_id"))
    shortest = min(wins, key=attrgetter("moves", "finished_at", "game_id"))
    return {
        "wins": len(wins),
        "stars": sum(win.stars for win in wins),
        "stars_at": max(win.finished_at for win in wins),
        "time_ms": fastest.time_ms,
        "time_at": fastest.finished_at,
        "time_game": fastest.game_id,
        "moves": shortest.moves,
        "moves_at": shortest.finished_at,
        "moves_game": shortest.game_id,
    }


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_terms"), ("play", "0006_fill_terms")]
    operations = [
        migrations.RunPython(tell_races_apart),
        migrations.RunPython(count_wins_on_the_day_they_were_won),
    ]
