from django.db import migrations, models

import game.play.terms


class Migration(migrations.Migration):
    dependencies = [("play", "0004_remove_game_submitted")]

    operations = [
        migrations.RemoveConstraint("deal", "a_guard_has_an_end"),
        migrations.RemoveConstraint("game", "one_open_solo_game"),
        migrations.RemoveConstraint("game", "raced_modes_name_their_race"),
        migrations.RemoveConstraint("game", "ranked_games_are_played"),
        migrations.RenameField("game", "mode", "terms_key"),
        migrations.AlterField(
            "game",
            "terms_key",
            models.CharField("terms", choices=game.play.terms.terms_choices, max_length=24),
        ),
        migrations.AlterField(
            "deal",
            "guard",
            models.CharField(
                blank=True,
                choices=game.play.terms.terms_choices,
                help_text="The terms that it was drawn for, whose guard applies.",
                max_length=24,
            ),
        ),
        migrations.AlterField(
            "deal",
            "guarded_until",
            models.DateTimeField(
                blank=True, help_text="If empty, for as long as its game is open.", null=True
            ),
        ),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=models.Q(("status", "playing"), ("terms_key__in", ["solo"])),
                fields=("player", "terms_key"),
                name="one_open_game_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            "game",
            models.CheckConstraint(
                condition=models.Q(("origin", "played"), ("terms_key", "practice"), _connector="OR"),
                name="ranked_games_are_played",
            ),
        ),
    ]
