"""Tells a player what a moderator made of their win."""

from typing import Any

from common import server_time
from game.play.models import Game, Status
from game.social.inbox.kinds import Wording, register
from game.social.inbox.telling import tell, withdraw
from game.social.models import Notice

_RULINGS = {
    "cleared": "A moderator cleared your {win}. It now counts on the leaderboards.",
    "restored": "A moderator restored your {win}. It counts again.",
    "removed": "A moderator removed your {win} from the leaderboards.",
}


def _word(notice: Notice, game: Game) -> Wording:
    win = f"{game.terms.name} win of {game.day.day} {game.day:%B}"
    return Wording(_RULINGS[notice.figures["ruling"]].format(win=win), game.get_absolute_url())


VERDICT = register("verdict", Game.objects.all(), _word)


def tell_verdict(game: Game, **_: Any) -> None:
    """`game` is as it was. A report that came to nothing is never mentioned to its target."""
    was_won = game.status == Status.WON
    is_won = Game.objects.filter(pk=game.pk, status=Status.WON).exists()
    if was_won != is_won:
        ruling = "restored" if is_won else "removed"
    elif is_won and game.flagged:
        ruling = "cleared"
    else:
        return
    withdraw(VERDICT, game.pk)
    tell([game.player_id], VERDICT, game.pk, server_time.now(), figures={"ruling": ruling})
