"""`{% fixed %}` wraps a part of a page that is the same for everyone, always. It is made once.

Django's `{% cache %}` would hash, pickle and lock for each use, and expire by the system's clock.
"""

from django.template import Context, Library, Node, NodeList
from django.template.base import Parser, Token

register = Library()

# Taken away, so that nothing of the first viewer's can end up on everyone's page.
_VIEWERS = dict.fromkeys(("request", "user", "perms", "messages", "csrf_token"))


class FixedNode(Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist
        self._text: str | None = None

    def render(self, context: Context) -> str:
        if self._text is None:
            with context.push(_VIEWERS):
                self._text = self.nodelist.render(context)
        return self._text


@register.tag
def fixed(parser: Parser, token: Token) -> FixedNode:
    nodelist = parser.parse(("endfixed",))
    parser.delete_first_token()
    return FixedNode(nodelist)
