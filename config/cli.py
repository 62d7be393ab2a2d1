"""The `freecell-arena` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.tuning import collect_garbage_rarely, exit_quickly
from game.commands.offline import run_if_offline

# None of their commands needs a database.
_OFFLINE_APPS = ("game.commands", "game.learning.puzzles")


def main() -> None:
    collect_garbage_rarely()
    exit_quickly()
    if not any(run_if_offline(app, sys.argv) for app in _OFFLINE_APPS):
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
        try:
            execute_from_command_line()
        except ImproperlyConfigured as error:
            sys.exit(str(error))
