from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from common import server_time
from config.management.options import checked
from operations.invitations import DEFAULT_DAYS, InvitationForm, invite


class Command(BaseCommand):
    help = "Prints a link with which people can make accounts on a server for members only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("note", nargs="?", help="who it is for, which only staff see")
        parser.add_argument("--people", type=int, default=1, help="how many may use it")
        parser.add_argument("--days", type=int, default=DEFAULT_DAYS, help="how long it works")

    def handle(self, *args: Any, **options: Any) -> None:
        invitation = invite(**checked(InvitationForm, options), now=server_time.now())
        self.stdout.write(settings.PUBLIC_URL + invitation.get_absolute_url())
        if not settings.MEMBERS_ONLY:
            self.stderr.write("FREECELL_MEMBERS_ONLY is off here, so anyone may sign up anyway.")
