from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from frontend.stylesheets import write_lowered


class Command(BaseCommand):
    help = "Writes the stylesheets into a folder as browsers get them, for the linter to read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        write_lowered(folder)
