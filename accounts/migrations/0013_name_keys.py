from django.db import migrations, models

from accounts.name_columns import NameKeyField


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_unconfirmed_email")]

    operations = [
        migrations.RemoveConstraint("user", "names_look_distinct"),
        migrations.RemoveIndex("user", "user_by_name"),
        migrations.AddField("user", "name_key", NameKeyField(editable=False, null=True)),
        migrations.AddField("user", "skeleton", NameKeyField(editable=False, null=True)),
        migrations.AddField(
            "formername",
            "name_key",
            models.TextField(db_index=True, default=""),
            preserve_default=False,
        ),
        migrations.AlterField("formername", "skeleton", models.TextField(db_index=True)),
    ]
