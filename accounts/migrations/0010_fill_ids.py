from django.db import migrations

from accounts.names import new_player_id


def fill_ids(apps, schema_editor):
    players = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    keys = list(players.filter(public_id=None).values_list("pk", flat=True))
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_user SET public_id = %s WHERE id = %s",
            [(new_player_id(), key) for key in keys],
        )


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0009_ids_and_former_names'),
    ]

    operations = [
        migrations.RunPython(fill_ids, migrations.RunPython.noop),
    ]
