import sys

from accounts.models import User
from accounts.spelling import name_key

MOST_FOUND = 20


def players_starting_with(typed: str) -> list[User]:
    """In order of name, so that an exact match is first."""
    if not (start := name_key(typed)):
        return []
    named = User.objects.filter(name_key__range=(start, start + chr(sys.maxunicode)))
    return list(named.filter(is_active=True).order_by("name_key")[:MOST_FOUND])
