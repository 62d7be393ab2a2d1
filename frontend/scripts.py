"""Strips the JavaScript of its comments and indentation, which a browser has no use for."""

import re
from pathlib import Path

from frontend.assets import STATIC

_DOC_COMMENT = re.compile(r"/\*\*\s.*?\*/", re.DOTALL)
_INDENT_AND_COMMENT = re.compile(r"^ *(//.*)?", re.MULTILINE)


def write_stripped(folder: Path) -> None:
    """Writes each of the site's scripts to the place under `folder` that it has in `STATIC`."""
    for source in STATIC.rglob("*.js"):
        target = folder / source.relative_to(STATIC)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(stripped(source.read_text(encoding="utf-8")), encoding="utf-8")


def stripped(script: str) -> str:
    """Every line keeps its number, so that an error in a browser still points into the source."""
    script = _DOC_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), script)
    return _INDENT_AND_COMMENT.sub("", script)
