from django.db.models.functions import Lower

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH

MOST_FOUND = 20


def players_starting_with(typed: str) -> list[User]:
    """In order of name, so that an exact match is first."""
    start = typed.lower()
    # The range lets the index of names answer, in any collation.
    named = User.objects.alias(lowered=Lower("username")).filter(
        lowered__range=(start, start + "z" * MAX_NAME_LENGTH), lowered__startswith=start
    )
    return list(named.filter(is_active=True).order_by("lowered")[:MOST_FOUND])
