from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0002_rooms_and_ratings")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="on_signal",
            field=models.BooleanField(
                default=False, help_text="Made ahead, and hidden until then."
            ),
        ),
    ]
