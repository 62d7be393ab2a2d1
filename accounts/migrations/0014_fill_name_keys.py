from django.db import migrations

from accounts.spelling import name_key, skeleton


def fill_keys(apps, schema_editor):
    """Of two names that share a key, the older gets it, and the other has none."""
    database = schema_editor.connection
    players = apps.get_model("accounts", "User").objects.using(database.alias)
    names = list(players.order_by("pk").values_list("pk", "username"))
    owners = {}

    def claim(make_key, pk, name):
        key = make_key(name)
        return key if owners.setdefault((make_key, key), pk) == pk else None

    former = apps.get_model("accounts", "FormerName").objects.using(database.alias)
    with database.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_user SET name_key = %s, skeleton = %s WHERE id = %s",
            [(claim(name_key, pk, name), claim(skeleton, pk, name), pk) for pk, name in names],
        )
        cursor.executemany(
            "UPDATE accounts_formername SET name_key = %s, skeleton = %s WHERE id = %s",
            [(name_key(name), skeleton(name), pk) for pk, name in former.values_list("pk", "name")],
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_name_keys")]

    operations = [migrations.RunPython(fill_keys, migrations.RunPython.noop)]
