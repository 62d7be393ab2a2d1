"""The static files that the table needs."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parent / "static"

_ENTRY_MODULES = ("js/page.js", "js/offline/upkeep.js", "js/table/main.js")
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)

TABLE_STYLES = tuple(
    f"css/{name}.css"
    for name in (
        "board",
        "standings",
        "table",
        "table-rail",
        "table-screens",
        "table-dialogs",
        "races-table",
        "review-light",
    )
)


@cache
def table_modules() -> list[str]:
    """Every module that the table imports, so that a browser can ask for them all at once."""
    found = [STATIC / name for name in _ENTRY_MODULES]
    for module in found:
        imported = {
            (module.parent / name).resolve() for name in _IMPORT.findall(module.read_text())
        }
        found.extend(sorted(imported.difference(found)))
    return [module.relative_to(STATIC).as_posix() for module in found]


def offline_files() -> list[str]:
    frame = ("css/tokens.css", "css/base.css", "css/components.css", "js/theme.js")
    images = ("img/icons.svg", "img/logo.svg")
    return [*frame, *images, *TABLE_STYLES, *table_modules(), "js/offline/deals.json"]
