"""Puts the practice that was played before there was a tour on its players' maps."""

from django.db import migrations


def fill_maps(apps, schema_editor):
    schema_editor.execute(
        """
        INSERT INTO tour_go (game_id, player_id, rules_key, number, mark, stars, time_ms, moves)
        SELECT game.id, player_id, rules_key, number,
            CASE WHEN status = 'lost' THEN 'l' WHEN origin = 'played' THEN 'w' ELSE 's' END,
            CASE WHEN status = 'won' AND origin = 'played' THEN stars END,
            CASE WHEN status = 'won' AND origin = 'played' AND NOT was_paused THEN time_ms END,
            CASE WHEN status = 'won' AND origin = 'played' THEN moves END
        FROM play_game AS game JOIN play_deal AS deal ON deal.id = deal_id
        WHERE terms_key = 'practice' AND number <= 32000 AND origin <> 'watched'
            AND (status = 'won' OR status = 'lost' AND moves > 0)
        """
    )


class Migration(migrations.Migration):
    dependencies = [("tour", "0001_initial")]
    operations = [migrations.RunPython(fill_maps, migrations.RunPython.noop)]
