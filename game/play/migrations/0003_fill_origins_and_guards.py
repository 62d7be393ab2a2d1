import json

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game.engine.board import Board
from game.engine.deals import deal_board, is_freshly_dealt
from game.engine.likeness import fingerprints
from game.engine.variants import RULE_SETS


def fill_origins(apps, schema_editor):
    games, deals, log = _tables(apps, schema_editor, "Game", "Deal", "LogEntry")
    games.filter(submitted=True).update(origin="submitted")
    practice = games.filter(mode="practice", submitted=False)

    # A game that was carried on begins with its source's first action, to the millisecond.
    source = log.filter(
        seq=1,
        action=OuterRef("action"),
        at_ms=OuterRef("at_ms"),
        game__player=OuterRef("game__player"),
        game__deal=OuterRef("game__deal"),
        game__started_at__lt=OuterRef("game__started_at"),
    )
    copied = log.filter(Exists(source), seq=1, game__in=practice).values("game")
    practice.filter(pk__in=copied).update(origin="carried", time_ms=None)
    for deal in list(deals.filter(number=None)):
        board = Board.from_json(json.loads(deal.layout))
        if not is_freshly_dealt(board, RULE_SETS[deal.rules_key]):
            practice.filter(deal=deal).update(origin="carried", time_ms=None)


def guard_open_games(apps, schema_editor):
    games, deals, prints = _tables(apps, schema_editor, "Game", "Deal", "Fingerprint")
    open_solos = games.filter(mode="solo", status="playing")
    open_solos.update(closes_at=None)
    deals.filter(pk__in=open_solos.values("deal")).update(guard="solo")
    for deal in list(deals.filter(Q(guard="solo") | Q(guarded_until__gt=timezone.now()))):
        keys = fingerprints(deal_board(deal.number, RULE_SETS[deal.rules_key]))
        prints.bulk_create(prints.model(key=key, deal_id=deal.pk) for key in keys)


def _tables(apps, schema_editor, *names):
    return (apps.get_model("play", name).objects.using(schema_editor.connection.alias) for name in names)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_origins_and_fingerprints")]
    operations = [migrations.RunPython(fill_origins), migrations.RunPython(guard_open_games)]
