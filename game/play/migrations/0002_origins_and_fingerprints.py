import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Fingerprint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name='deal',
            name='a_guard_has_an_end',
        ),
        migrations.RemoveConstraint(
            model_name='game',
            name='submissions_are_practice',
        ),
        migrations.RemoveIndex(
            model_name='deal',
            name='deal_guards',
        ),
        migrations.AddField(
            model_name='game',
            name='clock_stepped',
            field=models.BooleanField(default=False, help_text='So its time is not known.'),
        ),
        migrations.AddField(
            model_name='game',
            name='origin',
            field=models.CharField(choices=[('played', 'Played'), ('carried', 'Carried on'), ('submitted', 'Submitted'), ('imported', 'Imported'), ('watched', 'Imported to watch')], default='played', max_length=16),
        ),
        migrations.AddField(
            model_name='game',
            name='private',
            field=models.BooleanField(default=False, help_text='Raced in an unlisted room.'),
        ),
        migrations.AddField(
            model_name='game',
            name='seen_before_ms',
            field=models.PositiveBigIntegerField(default=0, help_text='How much earlier its player saw the deal, in another attempt.'),
        ),
        migrations.AlterField(
            model_name='deal',
            name='guard',
            field=models.CharField(blank=True, choices=[('daily', 'Everyone who has not won it, until it closes'), ('rated', 'Everyone, until its quick race ends'), ('room', "Everyone, until its room's race ends"), ('solo', 'Everyone, while its solo game is open')], max_length=10),
        ),
        migrations.AddIndex(
            model_name='deal',
            index=models.Index(fields=['number'], name='deal_by_number'),
        ),
        migrations.AddConstraint(
            model_name='deal',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('guard__in', ('', 'solo')), ('guarded_until__isnull', True)), models.Q(models.Q(('guard__in', ('', 'solo')), _negated=True), ('guarded_until__isnull', False)), _connector='OR'), name='a_guard_has_an_end'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('origin', 'played'), ('mode', 'practice'), _connector='OR'), name='ranked_games_are_played'),
        ),
        migrations.AddField(
            model_name='fingerprint',
            name='deal',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fingerprints', to='play.deal'),
        ),
    ]
