"""A guest's tokens end with them, at a merge as at a deletion."""

from datetime import datetime
from typing import TypedDict

from django.contrib.admin.models import LogEntry
from knox.models import AuthToken

from accounts.lifecycle import RowKeeper
from accounts.managing_api import AccountJson, account_json
from accounts.models import Backlog, PersonalToken, SocketTicket, User
from accounts.tokens import personal_tokens


class AccountExport(TypedDict):
    account: AccountJson
    # Names only: the server keeps no token in a form that could be used.
    tokens: list[str]


class Keeper(RowKeeper):
    tables = {
        User: "account",
        PersonalToken: "tokens",
        AuthToken: None,
        SocketTicket: None,
        Backlog: None,
        # What staff may do in the admin, and have done to others there.
        User.groups.through: None,
        User.user_permissions.through: None,
        LogEntry: None,
    }

    def merge(self, guest: User, account: User) -> None:
        self.delete(guest)

    def delete(self, player: User) -> None:
        AuthToken.objects.filter(user=player).delete()

    def export(self, player: User, now: datetime) -> AccountExport:
        return {
            "account": account_json(player),
            "tokens": [token.name for token in personal_tokens(player)],
        }
