"""Lowers the CSS, with its nesting and light-dark(), to what the oldest supported browsers read."""

import json
from pathlib import Path

import lightningcss

from frontend.packs import STATIC

# Among the static files, so that a change to it gives the stylesheets a new address.
OLDEST_BROWSERS = json.loads((STATIC / "browsers.json").read_text(encoding="utf-8"))


def write_lowered(folder: Path) -> None:
    """Writes each of the site's stylesheets to the place under `folder` that it has in `STATIC`."""
    for source in STATIC.rglob("*.css"):
        target = folder / source.relative_to(STATIC)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(lowered(source), encoding="utf-8")


def lowered(source: Path) -> str:
    """Minified, and with the files that it imports written into it."""
    return lightningcss.bundle_css(str(source), browsers_list=OLDEST_BROWSERS)
