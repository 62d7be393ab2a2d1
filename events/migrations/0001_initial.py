import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('play', '0008_fill_work_for_sweepers'),
        ('races', '0006_sweepers_indexes'),
    ]

    operations = [
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('latest_id', models.BigIntegerField(default=0)),
                ('purged_id', models.BigIntegerField(default=0, help_text='No event up to this one is kept.')),
            ],
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('type', models.CharField(choices=[('win', 'Win'), ('record', 'Record'), ('leader', 'Leader'), ('daily_closed', 'Daily Closed')], max_length=16)),
                ('at', models.DateTimeField()),
                ('figure', models.CharField(blank=True, help_text='What a record is for.', max_length=16)),
                ('daily', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='races.race')),
                ('game', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='play.game')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('type', 'daily_closed')), fields=('daily',), name='a_daily_closes_once')],
            },
        ),
    ]
