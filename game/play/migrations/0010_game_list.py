from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0009_adopted_from'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['started_at', 'id'], name='game_list'),
        ),
    ]
