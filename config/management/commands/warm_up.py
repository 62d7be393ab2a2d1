from typing import Any

from django.core.management import BaseCommand

from config.static_files import collected_files
from game.solver import warm_up


class Command(BaseCommand):
    help = "Fills the cache folder ahead of `serve`, which then has no need to write there."

    def handle(self, *args: Any, **options: Any) -> None:
        warm_up(show_progress=True)
        collected_files()
