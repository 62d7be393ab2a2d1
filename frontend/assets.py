"""The static files that the table needs."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parent / "static"

_EVERY_PAGE = ("js/page.js", "js/offline/upkeep.js")
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


def table_modules() -> list[str]:
    """Every module that the table imports, so that a browser can ask for them all at once."""
    return _with_imports(*_EVERY_PAGE, "js/pages/table.js")


def offline_files() -> list[str]:
    """Those of the table and of the guides."""
    frame = ("css/tokens.css", "css/base.css", "css/components.css", "js/theme.js")
    guides = ("css/site.css", "css/pictures.css", "css/guides.css")
    modules = _with_imports(
        *_EVERY_PAGE, "js/pages/table.js", "js/site/cards.js", "js/offline/reasons.js"
    )
    images = ("img/icons.svg", "img/logo.svg")
    return [*frame, *guides, *images, "css/table-page.css", *modules, "js/offline/deals.json"]


def tour_files() -> list[str]:
    """What the tour needs offline besides those. Only a browser that opens the tour stores them."""
    modules = _with_imports("js/pages/tour.js", "js/tour/at-table.js")
    return sorted({"css/tour.css", *modules}.difference(offline_files()))


@cache
def _with_imports(*entries: str) -> list[str]:
    found = [STATIC / name for name in entries]
    for module in found:
        imported = {
            (module.parent / name).resolve()
            for name in _IMPORT.findall(module.read_text(encoding="utf-8"))
        }
        found.extend(sorted(imported.difference(found)))
    return [module.relative_to(STATIC).as_posix() for module in found]
