from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('leaderboards', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='result',
            name='second_hand',
            field=models.BooleanField(default=False, help_text='Not played here from the deal.'),
        ),
        migrations.AddField(
            model_name='tally',
            name='second_hand',
            field=models.BooleanField(blank=True, help_text="On a deal's board, whether they have only such wins.", null=True),
        ),
        migrations.AddIndex(
            model_name='tally',
            index=models.Index(condition=models.Q(('second_hand__isnull', False)), fields=['board', 'second_hand', 'moves', 'moves_at', 'player'], name='tally_on_deal'),
        ),
    ]
