"""The ladder's rules: which deal comes next, and when."""

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.engine.rules import Rules
from game.learning.streak.models import Ladder, Rung
from game.live.bulletin import require_not_draining
from game.play.deals.supply import after_drawing, take_proven_deal
from game.play.models import Game, Status
from game.play.starting import GameRequest, Started, already_started, begin
from game.play.terms import STREAK
from game.solver import GRADES

WINS_PER_GRADE = 2
# A rejected game is a win that a moderator removed.
ENDS_A_RUN = (Status.LOST, Status.REJECTED)


def grade_at(height: int) -> int:
    return GRADES[min(height // WINS_PER_GRADE, len(GRADES) - 1)]


def top_rung(player: User, rules_key: str) -> Rung | None:
    """The latest that the player was dealt."""
    line = Ladder.objects.filter(player=player, rules_key=rules_key).values("line")[:1]
    return Rung.objects.filter(line=line).select_related("game").order_by("-step").first()


def height_after(top: Rung | None) -> int:
    """That of the deal to play now. A win need not wait to be verified, or cleared, to earn it."""
    if top is None or top.game.status in ENDS_A_RUN:
        return 0
    return top.height + (top.game.status != Status.PLAYING)


def start_rung(asked: GameRequest, rules: Rules) -> Started:
    """The open game if there is one, and otherwise the next."""
    while True:
        if earlier := already_started(asked):
            return earlier
        top = top_rung(asked.player, rules.key)
        if top and top.game.status == Status.PLAYING:
            return Started(top.game, created=False)
        require_not_draining()  # A refusal then uses up no deal.
        draft = Game(
            terms_key=STREAK.key, deal=take_proven_deal(rules, grade_at(height_after(top)))
        )
        if started := _add_rung(asked._replace(now=after_drawing(asked.now)), draft, top):
            return started


@transaction.atomic
def _add_rung(asked: GameRequest, draft: Game, below: Rung | None) -> Started | None:
    """None if the ladder has changed during the draw, as when another device asked too."""
    player, rules_key, height = asked.player, draft.deal.rules_key, height_after(below)
    lock_player(player.pk)
    top = top_rung(player, rules_key)
    if (top, height_after(top)) != (below, height):
        return None
    started = begin(asked, draft)
    if started.created:
        ladder, _ = Ladder.objects.get_or_create(
            player=player, rules_key=rules_key, defaults={"line": draft.pk}
        )
        Rung.objects.create(
            game=draft,
            player=player,
            rules_key=rules_key,
            line=ladder.line,
            step=top.step + 1 if top else 1,
            height=height,
            # The pool gives the nearest grade when it cannot find the one that is due.
            grade=draft.deal.grade or grade_at(height),
        )
    return started
