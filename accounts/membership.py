"""Who is let in when the server is for members only: anyone with an account, and nobody else."""

import re

from django.conf import settings

from accounts.models import User
from common.refusals import RefusalError

# The ways in, and what says nothing of any player. Every other address is closed, new ones too.
_OPEN_TO_ALL = re.compile(
    r"""/(
        signin | signup | signout | forgot-password | reset/[^/]+ | admin/login/ | privacy
        | api/v1/(me | schema | auth/(login | signup | logout | reset | reset-request))
        | favicon\.ico | robots\.txt | manifest\.webmanifest
        # The service worker, and the pages that it fetches without cookies.
        | sw\.js | offline | play/offline | how-to-play | tour
    )""",
    re.VERBOSE,
)


class MembersOnlyError(RefusalError):
    def __init__(self) -> None:
        super().__init__("members_only", "This server is for members. Sign in first.", status=401)


def is_open_to_all(path: str) -> bool:
    return _OPEN_TO_ALL.fullmatch(path) is not None


def require_admitted(player: User | None) -> None:
    if settings.MEMBERS_ONLY and (player is None or player.is_guest):
        raise MembersOnlyError
