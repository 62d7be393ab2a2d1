import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('play', '0011_grades'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Ladder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rules_key', models.CharField(max_length=24)),
                ('line', models.CharField(help_text='The one that goes on.', max_length=12)),
                ('current', models.PositiveIntegerField(default=0)),
                ('current_at', models.DateTimeField(blank=True, null=True)),
                ('best', models.PositiveIntegerField(default=0)),
                ('best_at', models.DateTimeField(blank=True, null=True)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ladders', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['rules_key', '-current', 'current_at', 'player'], name='ladder_by_current'), models.Index(fields=['rules_key', '-best', 'best_at', 'player'], name='ladder_by_best')],
                'constraints': [models.UniqueConstraint(fields=('player', 'rules_key'), name='one_ladder_per_rule_set')],
            },
        ),
        migrations.CreateModel(
            name='Rung',
            fields=[
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='play.game')),
                ('rules_key', models.CharField(max_length=24)),
                ('line', models.CharField(help_text='The id of its first game.', max_length=12)),
                ('step', models.PositiveIntegerField(help_text='Its place in the line.')),
                ('height', models.PositiveIntegerField(help_text='The games of its run that came before it.')),
                ('grade', models.PositiveSmallIntegerField()),
                ('streak', models.PositiveIntegerField(blank=True, help_text='The win streak after it. Empty while it is open, being verified or flagged.', null=True)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['player', 'rules_key', 'streak'], name='rung_by_streak'), models.Index(condition=models.Q(('streak', None)), fields=['player'], name='rung_uncounted')],
                'constraints': [models.UniqueConstraint(fields=('line', 'step'), name='a_line_never_forks')],
            },
        ),
    ]
