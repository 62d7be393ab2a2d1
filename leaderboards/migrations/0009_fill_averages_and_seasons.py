from django.db import migrations


class Migration(migrations.Migration):
    """Leaves the work to the sweepers, which do the latest first while the service runs."""

    dependencies = [
        ("leaderboards", "0008_averages_and_seasons"),
    ]
    operations = [
        migrations.RunSQL(
            [
                """INSERT INTO leaderboards_staleaverage (game_id)
                SELECT id FROM play_game WHERE terms_key = 'solo' AND status = 'won'
                ORDER BY started_at""",
                """INSERT INTO leaderboards_staledaily (race_id)
                SELECT DISTINCT race_id FROM leaderboards_result WHERE terms_key = 'daily'""",
            ]
        )
    ]
