"""An event only points at a game, so there is nothing to move, hide, erase or export."""

from accounts.lifecycle import RowKeeper
from events.models import Event


class Keeper(RowKeeper):
    tables = {Event: None}
