"""The `freecell-arena` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["serve"]:
        # Settings are read before any command runs, and a web process connects differently.
        os.environ["FREECELL_WEB_PROCESS"] = "true"
    execute_from_command_line()
