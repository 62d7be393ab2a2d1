import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.backups import restore_backup
from config.storage import stored_secret_key


class Command(BaseCommand):
    help = "Loads a backup into an empty database, SQLite or PostgreSQL. Stop the service first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        players = restore_backup(file)
        self.stdout.write(f"Restored {file}. Players: {players:,}.")
        if os.environ.get("SECRET_KEY", "") not in ("", stored_secret_key(settings.DATA_DIR)):
            self.stderr.write(
                "SECRET_KEY is not the backup's key, so accounts must sign in again. To keep them "
                "signed in, set it to the contents of secret_key in the zip."
            )
