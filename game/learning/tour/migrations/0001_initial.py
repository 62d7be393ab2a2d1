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
            name='Survey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rules_key', models.CharField(max_length=24)),
                ('first', models.PositiveSmallIntegerField()),
                ('impossible', models.JSONField(help_text='The numbers of those that are proven impossible.')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('rules_key', 'first'), name='one_survey_per_stretch')],
            },
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rules_key', models.CharField(max_length=24)),
                ('number', models.PositiveSmallIntegerField(default=1)),
                ('start', models.PositiveSmallIntegerField(default=1, help_text='The player says that they won the earlier deals elsewhere.')),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('player', 'rules_key'), name='one_bookmark_per_tour')],
            },
        ),
        migrations.CreateModel(
            name='Go',
            fields=[
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='play.game')),
                ('rules_key', models.CharField(max_length=24)),
                ('number', models.PositiveSmallIntegerField()),
                ('mark', models.CharField(choices=[('.', 'Unplayed'), ('l', 'Lost'), ('x', 'Impossible'), ('s', 'Second Hand'), ('w', 'Won')], max_length=1)),
                ('stars', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('time_ms', models.PositiveBigIntegerField(blank=True, null=True)),
                ('moves', models.PositiveIntegerField(blank=True, null=True)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name_plural': 'goes',
                'indexes': [models.Index(fields=['player', 'rules_key', 'mark', 'stars', 'number'], name='go_map'), models.Index(condition=models.Q(('time_ms__isnull', False)), fields=['player', 'rules_key', 'time_ms', 'number'], name='go_by_time_ms'), models.Index(condition=models.Q(('moves__isnull', False)), fields=['player', 'rules_key', 'moves', 'number'], name='go_by_moves')],
            },
        ),
    ]
