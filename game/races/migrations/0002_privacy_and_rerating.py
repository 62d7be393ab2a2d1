import game.play.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0002_origins_and_fingerprints'),
        ('races', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Ladder',
            fields=[
                ('rules_key', models.CharField(choices=game.play.models.rule_set_choices, max_length=24, primary_key=True, serialize=False)),
                ('stale_since', models.DateTimeField(blank=True, help_text='The races that ended from then on must be rated again.', null=True)),
            ],
        ),
        migrations.AddField(
            model_name='race',
            name='open_boards',
            field=models.BooleanField(default=False, help_text="As its room's was at the start."),
        ),
        migrations.AddField(
            model_name='race',
            name='private',
            field=models.BooleanField(default=False, help_text='Its room was unlisted at the start.'),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='mu',
            field=models.FloatField(default=0, help_text='Afterwards, as are `sigma` and `races`.'),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='racers',
            field=models.PositiveSmallIntegerField(default=0, help_text='How many were rated, deleted ones too.'),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='races',
            field=models.PositiveIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='sigma',
            field=models.FloatField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='room',
            name='open_boards',
            field=models.BooleanField(default=False, help_text='Its watchers see the cards.'),
        ),
        migrations.AlterField(
            model_name='room',
            name='listed',
            field=models.BooleanField(default=False, help_text='Anyone may follow its races.'),
        ),
        migrations.AddIndex(
            model_name='race',
            index=models.Index(condition=models.Q(('kind', 'quick')), fields=['rules_key', 'ended_at'], name='race_rated'),
        ),
    ]
