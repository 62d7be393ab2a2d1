from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.finding import player_known_as
from accounts.resets import reset_link


class Command(BaseCommand):
    help = "Prints a link with which a player can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The account's name, or its id.")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        account = player_known_as(name)
        if account is None:
            raise CommandError(f"Nobody is called {name}.")
        if account.is_guest or not account.is_active:
            raise CommandError(f"{account} is {'a guest' if account.is_guest else 'banned'}.")
        self.stdout.write(reset_link(account))
