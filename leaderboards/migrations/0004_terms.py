from django.db import migrations, models

import game.play.terms

DAILY_ORDERS = {
    "stars": ("-stars", "time_ms", "moves", "finished_at"),
    "time": ("time_ms", "-stars", "moves", "finished_at"),
    "moves": ("moves", "-stars", "time_ms", "finished_at"),
}


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_recount_deal_boards")]

    operations = [
        *(migrations.RemoveIndex("result", f"result_by_{order}") for order in DAILY_ORDERS),
        migrations.RenameField("result", "mode", "terms_key"),
        migrations.AlterField(
            "result",
            "terms_key",
            models.CharField("terms", choices=game.play.terms.terms_choices, max_length=24),
        ),
        *(
            migrations.AddIndex(
                "result",
                models.Index(
                    condition=models.Q(("terms_key", "daily")),
                    fields=["race_id", "by_bot", *fields, "player"],
                    name=f"result_by_{order}",
                ),
            )
            for order, fields in DAILY_ORDERS.items()
        ),
    ]
