"""Who may challenge or invite whom."""

from django.db.models import Q

from accounts.models import User
from common.refusals import RefusalError
from game.social.models import Privacy, Stance, Tie


class NotAcceptingError(RefusalError):
    """The same for a block as for a stranger, so that it does not say which."""

    def __init__(self, recipient: User) -> None:
        message = f"{recipient.username} is not accepting that from you."
        super().__init__("not_accepting", message, status=403)


def require_another(player: User, other: User) -> None:
    if player == other:
        raise RefusalError("yourself", "That is you. Choose another player.", status=409)


def require_may_contact(sender: User, recipient: User) -> None:
    """For a challenge or an invitation by name. A stranger is anyone whom they do not follow."""
    require_no_block(sender, recipient)
    is_wary = Privacy.objects.filter(player=recipient, refuse_strangers=True).exists()
    if is_wary and not recipient.ties.filter(other=sender, stance=Stance.FOLLOWING).exists():
        raise NotAcceptingError(recipient)


def require_no_block(sender: User, recipient: User) -> None:
    """All that applies to someone who answers a link, which its maker meant for strangers."""
    require_another(sender, recipient)
    between = Q(player=sender, other=recipient) | Q(player=recipient, other=sender)
    blocks = Tie.objects.filter(between, stance=Stance.BLOCKING)
    blockers = set(blocks.values_list("player", flat=True))
    if sender.pk in blockers:
        message = f"You have blocked {recipient.username}. Unblock them first."
        raise RefusalError("blocked", message, status=409)
    if blockers:
        raise NotAcceptingError(recipient)
