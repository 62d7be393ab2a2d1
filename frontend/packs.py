"""Which scripts travel together, in one file.

A first visit needs ninety modules, for the table and its offline copy. In two files they take a
quarter of the requests, and compress better.
"""

import re
from functools import cache
from pathlib import Path
from posixpath import dirname, join, normpath

STATIC = Path(__file__).resolve().parent / "static"
IMPORT = re.compile(r'^import (?:(?P<names>[^";]+) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)

# A pack holds these modules and all that they import, but for what an earlier pack has.
PACKS = {
    "js/site.pack.js": (
        "js/page.js",
        "js/offline/upkeep.js",
        "js/site/cards.js",
        "js/site/home.js",
    ),
    "js/table.pack.js": ("js/pages/table.js", "js/offline/reasons.js"),
}


def source_of(module: str) -> str:
    return (STATIC / module).read_text(encoding="utf-8")


def beside(module: str, path: str) -> str:
    return normpath(join(dirname(module), path))


@cache
def imports_of(module: str) -> list[str]:
    return [beside(module, found["path"]) for found in IMPORT.finditer(source_of(module))]


def with_imports(*entries: str) -> list[str]:
    found = list(entries)
    for module in found:
        found.extend(sorted(set(imports_of(module)).difference(found)))
    return found


@cache
def packed() -> dict[str, str]:
    """The pack of each module that has one."""
    return {module: pack for pack in reversed(PACKS) for module in with_imports(*PACKS[pack])}


def fetched_for(*entries: str) -> list[str]:
    """The files that a browser fetches to run these modules."""
    files = (packed().get(module, module) for module in with_imports(*entries))
    return list(dict.fromkeys((*entries, *files)))
