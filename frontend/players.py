"""What the pages keep of a player is in their browser, which has to be told."""

from accounts.lifecycle import RowKeeper
from accounts.models import User
from frontend.departures import is_visitor, note_departure


class Keeper(RowKeeper):
    def merge(self, guest: User, account: User) -> None:
        note_departure(guest, str(account.pk))

    def delete(self, player: User) -> None:
        if is_visitor(player):
            note_departure(player, "deleted")
