from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.backups import write_backup


class Command(BaseCommand):
    help = "Saves the database and the secret key as one zip. The service may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a name that is not yet taken")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        write_backup(file)
        self.stdout.write(f"Saved {file}. It holds secrets: keep it private.")
