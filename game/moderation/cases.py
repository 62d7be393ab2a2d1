"""The moderators' queue: how a win joins it, and what a ruling does."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.locks import lock_player
from accounts.managing import set_banned
from accounts.models import Fate, User
from common import server_time
from common.refusals import NotFoundError, RefusalError
from game.moderation.models import Case, Report, Ruling
from game.moderation.reminders import remind_of_new_case
from game.play.deals.guard import Sight
from game.play.models import Game, Status
from game.play.verification.rulings import clear_win, remove_win


def queue_flagged(wins: Iterable[Game], **_: Any) -> None:
    for game in (win for win in wins if win.flagged):
        case, _created = Case.objects.get_or_create(
            game=game, defaults={"opened_at": server_time.now()}
        )
        # The flag repeats a whole copy's reason, but not a near copy's.
        earlier = "" if case.signals in game.flag_reason else case.signals
        case.signals = f"{game.flag_reason} {earlier}".strip()
        case.save(update_fields=["signals"])
        remind_of_new_case()


def sight_of_moderator(game: Game, viewer: User | None, **_: Any) -> Sight:
    """A win from an unlisted room cannot be judged unseen."""
    is_moderator = viewer is not None and viewer.has_perm("moderation.view_case")
    return Sight.PROGRESS if is_moderator and hasattr(game, "case") else Sight.NOTHING


def reportable_game(game_id: str, reporter: User | None) -> Game:
    game = Game.objects.select_related("player", "deal").filter(pk=game_id).first()
    if game is None or game.player.fate == Fate.DELETED:
        raise NotFoundError("game")
    if game.belongs_to(reporter):
        raise RefusalError("own_game", "You cannot report your own game.", status=409)
    if game.status != Status.WON:
        raise RefusalError("not_a_win", "Only a win can be reported.", status=409)
    return game


@transaction.atomic
def report_win(game_id: str, reporter: User, reason: str, comment: str, now: datetime) -> bool:
    """True for the reporter's first report of this win. A later one only changes its words."""
    lock_player(reporter.pk)
    game = reportable_game(game_id, reporter)
    case, _ = Case.objects.get_or_create(game=game, defaults={"opened_at": now})
    _, created = Report.objects.update_or_create(
        case=case,
        reporter=reporter,
        defaults={"reason": reason, "comment": comment, "made_at": now},
    )
    if created:
        cleared = Case.objects.filter(pk=case.pk, ruling=Ruling.CLEARED)
        cleared.update(ruling="", ruled_by=None, ruled_at=None, opened_at=now)
        remind_of_new_case()
    return created


@transaction.atomic
def rule(case: Case, ruling: Ruling, moderator: User, now: datetime) -> None:
    lock_player(case.game.player_id)
    game = Game.objects.select_related("player").get(pk=case.pk)
    if game.belongs_to(moderator):
        raise RefusalError("own_game", "Another moderator must rule on your own game.")
    if ruling is Ruling.BANNED and game.player.is_staff:
        raise RefusalError("staff", "Staff cannot be banned.")

    if ruling is Ruling.BANNED:
        set_banned(game.player, True)
    if ruling is Ruling.CLEARED:
        clear_win(game)
    else:
        remove_win(game)
    Case.objects.filter(pk=case.pk).update(ruling=ruling, ruled_by=moderator, ruled_at=now)
