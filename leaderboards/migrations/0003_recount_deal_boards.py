from itertools import groupby
from operator import attrgetter

from django.db import migrations
from django.db.models import Q

NO_TIME = 2**62


def recount_deal_boards(apps, schema_editor):
    alias = schema_editor.connection.alias
    results = apps.get_model("leaderboards", "Result").objects.using(alias)
    tallies = apps.get_model("leaderboards", "Tally").objects.using(alias)
    tallies.filter(board__contains="/deal/").update(second_hand=False)
    results.exclude(game__origin="played").update(second_hand=True, time_ms=NO_TIME)

    changed = results.filter(Q(second_hand=True) | Q(game__private=True))
    players = list(changed.values_list("player", flat=True).distinct())
    results.filter(game__private=True).update(deal_number=None)
    board_of = attrgetter("by_bot", "rules_key", "deal_number")
    for player in players:
        tallies.filter(player=player, board__contains="/deal/").delete()
        own = sorted(results.filter(player=player).exclude(deal_number=None), key=board_of)
        tallies.bulk_create(
            tallies.model(**_row(list(wins))) for _, wins in groupby(own, board_of)
        )


def _row(wins):
    played = [win for win in wins if not win.second_hand]
    counted = played or wins
    fastest = min(counted, key=attrgetter("time_ms", "finished_at", "game_id"))
    shortest = min(counted, key=attrgetter("moves", "finished_at", "game_id"))
    return {
        "board": f"{'bots/' * fastest.by_bot}{fastest.rules_key}/deal/{fastest.deal_number}",
        "player_id": fastest.player_id,
        "second_hand": not played,
        "wins": len(played) or 1,
        "stars": (sum if played else max)(win.stars for win in counted),
        "stars_at": max(win.finished_at for win in counted),
        "time_ms": fastest.time_ms,
        "time_at": fastest.finished_at,
        "time_game": fastest.game_id,
        "moves": shortest.moves,
        "moves_at": shortest.finished_at,
        "moves_game": shortest.game_id,
    }


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0002_second_hand_wins"),
        ("races", "0003_fill_privacy_and_skills"),
    ]
    operations = [migrations.RunPython(recount_deal_boards)]
