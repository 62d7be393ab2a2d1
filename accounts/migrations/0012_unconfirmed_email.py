from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_require_ids")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="unconfirmed_email",
            field=models.EmailField(
                blank=True, db_default="", default="", editable=False, max_length=254
            ),
        ),
    ]
