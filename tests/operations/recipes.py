"""Runs the shell commands of the hosts' pages as they are written."""

import os
import re
import subprocess

from tests.support.processes import ROOT

_PAGES = "".join(page.read_text() for page in (ROOT / "docs/hosts").glob("*.md"))
_BLOCKS = re.findall(r"```sh\n(.*?)```", _PAGES, re.S)
# A line, with its here-document if it has one.
_COMMANDS = re.findall(r".*<<END\n(?s:.*?)\nEND\n|.+\n", "".join(_BLOCKS))


def run_recipe(words, folder, **env):
    """The exit code of the one command that has these words, under the usual umask."""
    (command,) = (command for command in _COMMANDS if words in command)
    return subprocess.run(
        ["sh", "-c", command], cwd=folder, env=os.environ | env, umask=0o022
    ).returncode
