"""Tokens and former names end with their player, at a merge as at a deletion."""

from datetime import datetime
from typing import TypedDict

from django.contrib.admin.models import LogEntry
from knox.models import AuthToken

from accounts.lifecycle import RowKeeper
from accounts.managing_api import AccountJson, account_json
from accounts.models import Backlog, FormerName, PersonalToken, SocketTicket, User
from accounts.tokens import personal_tokens


class AccountExport(TypedDict):
    account: AccountJson
    former_names: list[str]
    # Names only: the server keeps no token in a form that could be used.
    tokens: list[str]


class Keeper(RowKeeper):
    tables = {
        User: "account",
        FormerName: "former_names",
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
        player.former_names.all().delete()

    def export(self, player: User, now: datetime) -> AccountExport:
        return {
            "account": account_json(player),
            "former_names": [former.name for former in player.former_names.order_by("pk")],
            "tokens": [token.name for token in personal_tokens(player)],
        }
