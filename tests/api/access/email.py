from django.core import mail

from tests.api.helpers import PASSWORD


def set_scene(callers):
    callers["owner"].post("/account/email", email="owner@example.com", password=PASSWORD)
    return {"email_code": mail.outbox[-1].body.partition("/account/email/")[2].split()[0]}
