"""Runs each `console` block of the manual's pages. In their output, `...` stands for any text."""

import doctest
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import CommandError

PAGES = [settings.BASE_DIR / "docs/api" / name for name in ("commands.md", "formats.md")]
BLOCKS = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"```console\n(.*?)```", page.read_text(), re.S))
]


def run_pipeline(run, line, shown):
    """Just enough of a shell. `cat FILE` writes the file that the page shows."""
    commands, _, target = line.partition(" > ")
    text = ""
    for command in commands.split(" | "):
        program, arguments = command.split(maxsplit=1)
        if program == "cat":
            Path(arguments).write_text(text := shown)
        elif program == "echo":
            text = arguments
        else:
            assert program == "freecell-arena"
            text = run(arguments, stdin=text)
    if target:
        Path(target).write_text(text)
    return "" if target else text


@pytest.mark.parametrize("block", BLOCKS)
def test_examples_print_what_the_page_shows(run, block):
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M)
    assert examples
    for line, shown in examples:
        try:
            printed = run_pipeline(run, line, shown)
        except CommandError as error:
            printed = f"CommandError: {error}\n"
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
