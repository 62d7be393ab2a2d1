from django.db import migrations
from django.utils import timezone


def fill(apps, schema_editor):
    games, deals, fingerprints = (
        apps.get_model("play", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Deal", "Fingerprint")
    )
    games.filter(on_signal=True, closes_at__gt=timezone.now()).update(awaited=True)
    deals.filter(pk__in=fingerprints.values("deal")).update(fingerprinted=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0007_work_for_sweepers")]
    operations = [migrations.RunPython(fill)]
