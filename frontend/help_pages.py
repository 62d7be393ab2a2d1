"""The players' help: the Markdown files in `help/`, as HTML."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

FOLDER = Path(__file__).with_name("help")
# In the order of the index.
SLUGS = (
    "table",
    "ways-to-play",
    "races",
    "tournaments",
    "clubs",
    "leaderboards",
    "replays",
    "learning",
    "accounts",
    "fair-play",
)
MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(anchors_plugin, max_level=6)
)
# A heading or a paragraph is three tokens: its opening, its text and its closing.
_BLOCK = 3


@dataclass(frozen=True)
class HelpPage:
    """A file opens with its title, and then a paragraph that describes it."""

    slug: str
    title: str
    description: str
    # The title of each section, by its anchor.
    sections: dict[str, str]
    body: SafeString

    @property
    def path(self) -> str:
        return reverse("help-page", args=[self.slug])


@cache
def help_pages() -> dict[str, HelpPage]:
    return {slug: _read(slug) for slug in SLUGS}


def _read(slug: str) -> HelpPage:
    tokens = MARKDOWN.parse((FOLDER / f"{slug}.md").read_text(encoding="utf-8"))
    title, description, body = tokens[1], tokens[_BLOCK + 1], tokens[2 * _BLOCK :]
    sections = {}
    for index, token in enumerate(body):
        if token.type == "heading_open" and token.tag == "h2":
            sections[str(token.attrs["id"])] = body[index + 1].content
        elif token.type == "table_open":
            token.attrSet("class", "data-table")
        for child in token.children or ():
            if child.type == "link_open":
                _point_at_the_site(child)
    html = MARKDOWN.renderer.render(body, MARKDOWN.options, {})
    return HelpPage(slug, title.content, description.content, sections, mark_safe(html))


def _point_at_the_site(link: Token) -> None:
    """The files link to each other by name, so that the links work on a code host too."""
    if file := re.fullmatch(r"([\w-]+)\.md(#.*)?", str(link.attrs["href"])):
        link.attrSet("href", reverse("help-page", args=[file[1]]) + (file[2] or ""))
