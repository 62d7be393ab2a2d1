from django.db import migrations


def tell_races_apart(apps, schema_editor):
    alias = schema_editor.connection.alias
    apps.get_model("play", "Deal").objects.using(alias).filter(guard="rated").update(guard="quick")
    raced = apps.get_model("play", "Game").objects.using(alias).filter(terms_key="race")
    raced.filter(deal__guard="quick").update(terms_key="quick")
    raced.update(terms_key="room")


class Migration(migrations.Migration):
    dependencies = [("play", "0005_terms")]
    operations = [migrations.RunPython(tell_races_apart)]
