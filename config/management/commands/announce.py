from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from common import server_time
from config.management.options import checked
from operations.bulletins import AnnouncementForm, announce, remove_announcement, standing_bulletin


class Command(BaseCommand):
    help = "Puts a line at the top of every page. With no arguments, prints the present one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("text", nargs="?")
        what.add_argument("--remove", action="store_true")
        parser.add_argument("--hours", type=int, help="remove it after this long")

    def handle(self, *args: Any, **options: Any) -> None:
        now = server_time.now()
        if options["remove"]:
            remove_announcement(now)
        elif options["text"] is not None or options["hours"] is not None:
            announce(**checked(AnnouncementForm, options), now=now)
        text = standing_bulletin(now).announcement
        self.stdout.write(f"Every page says: {text}" if text else "There is no announcement.")
