"""Parts of a page that are the same for everyone, and so are made once.

`{% fixed %}` never changes. `{% fixed rows %}` is made once for each `Rows`. Django's `{% cache %}`
would hash, pickle and lock for each use, and expire by the system's clock.
"""

from typing import Any

from django.template import Context, Library, Node, NodeList
from django.template.base import FilterExpression, Parser, Token

register = Library()

# Taken away, so that nothing of the first viewer's can end up on everyone's page.
_VIEWERS = dict.fromkeys(("request", "user", "perms", "messages", "csrf_token", "me"))


class Rows(list[Any]):
    """A list that keeps its HTML."""

    text: str | None = None


class FixedNode(Node):
    text: str | None = None

    def __init__(self, nodelist: NodeList, rows: FilterExpression | None) -> None:
        self.nodelist, self._rows = nodelist, rows

    def render(self, context: Context) -> str:
        keeper: Rows | FixedNode = self._rows.resolve(context) if self._rows else self
        if keeper.text is None:
            with context.push(_VIEWERS):
                keeper.text = self.nodelist.render(context)
        return keeper.text


@register.tag
def fixed(parser: Parser, token: Token) -> FixedNode:
    _, *rows = token.split_contents()
    nodelist = parser.parse(("endfixed",))
    parser.delete_first_token()
    return FixedNode(nodelist, parser.compile_filter(*rows) if rows else None)
