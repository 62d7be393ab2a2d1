"""A guest's ladders join an account's. Of two runs the longer goes on, and they are not added."""

from collections.abc import Iterator
from typing import NamedTuple

from accounts.lifecycle import MergeNote
from accounts.models import User
from game.learning.streak.climbing import height_after, top_rung
from game.learning.streak.counting import refresh
from game.learning.streak.models import Ladder, Rung
from game.play.merging import make_practice
from game.play.models import Status, rule_set_choices

_MESSAGE = (
    "You had two {rules} win streaks. That of {kept} goes on, and that of {ended} ends here: they "
    "are not added. Your best is kept."
)


class _Run(NamedTuple):
    """Where a ladder stands."""

    ladder: Ladder
    top: Rung | None

    @property
    def merit(self) -> tuple[int, int, bool]:
        """Its wins, then those that are yet to count, then a game that is under way."""
        is_begun = self.top is not None and self.is_open and self.top.game.moves > 0
        return self.ladder.current, height_after(self.top), is_begun

    @property
    def is_open(self) -> bool:
        return self.top is not None and self.top.game.status == Status.PLAYING


def merge_notes(guest: User, account: User) -> Iterator[MergeNote]:
    for kept, ended in _meetings(guest, account):
        if ended and ended.top and any(ended.merit):
            rules = rule_set_choices()[kept.ladder.rules_key]
            lengths = {"kept": kept.ladder.current, "ended": ended.ladder.current}
            message = _MESSAGE.format(rules=rules, **lengths)
            yield {"code": "second_streak", "game": ended.top.game_id, "message": message}


def merge_ladders(guest: User, account: User) -> None:
    """The caller holds the locks of both. The rungs follow with their games."""
    meetings = list(_meetings(guest, account))
    # Games are locked before ladders.
    for _, ended in meetings:
        if ended and ended.top and ended.is_open:
            make_practice(ended.top.game)
            ended.top.delete()
    for kept, _ in meetings:
        ladder, _ = Ladder.objects.update_or_create(
            player=account, rules_key=kept.ladder.rules_key, defaults={"line": kept.ladder.line}
        )
        refresh(ladder)
    guest.ladders.all().delete()


def _meetings(guest: User, account: User) -> Iterator[tuple[_Run, _Run | None]]:
    """For each of the guest's ladders, the run that goes on and any that ends."""
    for ladder in guest.ladders.all():
        brought = _Run(ladder, top_rung(guest, ladder.rules_key))
        if rival := account.ladders.filter(rules_key=ladder.rules_key).first():
            own = _Run(rival, top_rung(account, ladder.rules_key))
            yield (brought, own) if brought.merit > own.merit else (own, brought)
        else:
            yield brought, None
