from django.db import migrations, models

from accounts.name_columns import NameKeyField
from accounts.names import validate_name


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_fill_name_keys")]

    operations = [
        migrations.AlterField(
            "user", "name_key", NameKeyField(default="", editable=False, null=True, unique=True)
        ),
        migrations.AlterField(
            "user", "skeleton", NameKeyField(default="", editable=False, null=True, unique=True)
        ),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={"unique": "That name, or one that looks just like it, is taken."},
                max_length=24,
                unique=True,
                validators=[validate_name],
            ),
        ),
    ]
