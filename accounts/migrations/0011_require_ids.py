from django.db import migrations, models

import accounts.names


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0010_fill_ids'),
    ]

    operations = [
        migrations.AlterField(
            model_name='user',
            name='public_id',
            field=models.CharField(default=accounts.names.new_player_id, editable=False, max_length=13, unique=True, verbose_name='public id'),
        ),
    ]
