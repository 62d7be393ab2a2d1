"""Turns each guest's session into a key, so that the cookie they hold goes on working."""

import json
import zlib
from hashlib import sha256

from django.core.signing import b64_decode
from django.db import migrations

from common import server_time


def player_id_in(session_data):
    """Ignores the signature: the table is our own, and SECRET_KEY may be lost already."""
    payload = session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return int(json.loads(zlib.decompress(data) if payload[:1] == "." else data)["_auth_user_id"])
    except (KeyError, TypeError, ValueError, zlib.error):
        return None


def carry_over_guests(apps, schema_editor):
    alias, now = schema_editor.connection.alias, server_time.now()
    guests = apps.get_model("accounts", "User").objects.using(alias).filter(is_guest=True)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    # Visits were not recorded, so everyone's absence is counted from now.
    guests.update(last_visit=now.date())
    live = sessions.filter(expire_date__gt=now).order_by("expire_date")
    for key, data in list(live.values_list("session_key", "session_data")):
        if guests.filter(pk=player_id_in(data)).update(key_digest=sha256(key.encode()).hexdigest()):
            sessions.filter(pk=key).delete()


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0006_guest_keys'),
        ('sessions', '0001_initial'),
    ]

    operations = [
        migrations.RunPython(carry_over_guests),
    ]
