from django.apps import AppConfig

from accounts.signals import signing_up


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        from operations import invitations

        signing_up.connect(invitations.admit)
