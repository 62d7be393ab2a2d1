"""The `freecell-arena` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from config.tuning import collect_garbage_rarely
from game.commands.offline import run_if_offline


def main() -> None:
    collect_garbage_rarely()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if not run_if_offline(sys.argv):
        execute_from_command_line()
