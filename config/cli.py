"""The `freecell-arena` command, which is also `manage.py`."""

import os

from django.core.management import execute_from_command_line

from config.tuning import collect_garbage_rarely


def main() -> None:
    collect_garbage_rarely()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line()
