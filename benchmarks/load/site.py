"""Which files each page has a browser fetch, read from the server under test."""

import json
import re
from typing import NamedTuple
from urllib.parse import urljoin

from benchmarks.load.browser import Browser

HOME = "/"
BOARD = "/leaderboards?board=daily&difficulty=medium"
TABLE = "/play?mode=daily&difficulty=medium"
WORKER = "/sw.js"

_NAMED = re.compile(r'(?:href|src)="(/static/[^"#]+|/manifest[^"]+)')
_IMPORTED = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
# Release 0.1.0 has neither. The first holds the second, unless the scripts are served unpacked.
_ADDED_SINCE = (".pack.js", "/identity.js")


class Site(NamedTuple):
    files: dict[str, list[str]]
    # What the service worker stores on a first visit.
    offline_pages: list[str]
    offline_files: list[str]
    # Release 0.1.0's scripts ask a little differently.
    is_first_release: bool


async def survey(port: int) -> Site:
    browser = Browser(port)
    files = {page: await files_of(page, browser) for page in (HOME, BOARD, TABLE)}
    setting, importing = (await browser.get(WORKER)).text.splitlines()
    release = json.loads(setting.removeprefix("self.release = ").removesuffix(";"))
    stored = [*release.pop("files"), importing.split('"')[1]]
    # The tour is stored only for those who open it.
    on_install = (address for name, address in release.items() if not name.startswith("tour"))
    pages = [address for address in on_install if address.startswith("/")]
    browser.hang_up()
    is_first_release = not any(name.endswith(_ADDED_SINCE) for name in files[TABLE])
    return Site(files, pages, stored, is_first_release)


async def files_of(page: str, browser: Browser) -> list[str]:
    return await with_imports(_NAMED.findall((await browser.get(page)).text), browser)


async def with_imports(paths: list[str], browser: Browser) -> list[str]:
    found = list(dict.fromkeys(paths))
    for path in found:
        if path.endswith(".js"):
            names = _IMPORTED.findall((await browser.get(path)).text)
            found.extend({urljoin(path, name) for name in names}.difference(found))
    return found
