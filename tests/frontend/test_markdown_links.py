"""The Markdown files lead where they say, as a code host shows them."""

import re
import subprocess
from functools import cache

from frontend.help_pages import MARKDOWN
from tests.support.processes import ROOT


def files_matching(*patterns):
    command = ["git", "ls-files", "-co", "--exclude-standard", *patterns]
    names = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    return [ROOT / name for name in names if (ROOT / name).is_file()]


@cache
def rendered(page):
    return MARKDOWN.render(page.read_text(encoding="utf-8"))


def targets(page):
    """Each relative link's file and anchor. The help's links into the site have their own test."""
    for address in re.findall(r'<(?:a href|img src)="(?!https?:|/)(.*?)"', rendered(page)):
        name, _, anchor = address.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def test_every_relative_link_and_anchor_resolves():
    found = [(page, *target) for page in files_matching("*.md") for target in targets(page)]
    assert any(anchor for _, _, anchor in found)
    assert [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page, file, anchor in found
        if not file.exists() or (anchor and f' id="{anchor}"' not in rendered(file))
    ] == []


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    listed = {contents, *(file for file, _ in targets(contents))}
    assert set(files_matching("docs/*.md", "frontend/help/*.md")) - listed == set()
