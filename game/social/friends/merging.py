"""A guest's follows and blocks, and those of others towards them, pass to their account."""

from accounts.models import User
from game.social.friends.privacy import change_privacy, privacy_json
from game.social.friends.ties import FOLLOWED
from game.social.models import Stance, Tie


def adopt_ties(guest: User, account: User) -> None:
    """Where both had a tie with the same player, a block wins."""
    Tie.objects.filter(player__in=(guest, account), other__in=(guest, account)).delete()
    for own_end, far_end in (("player", "other"), ("other", "player")):
        theirs, own = (Tie.objects.filter(**{own_end: each}) for each in (guest, account))
        blocked = theirs.filter(stance=Stance.BLOCKING).values(far_end)
        own.filter(**{f"{far_end}__in": blocked}).update(stance=Stance.BLOCKING)
        theirs.exclude(**{f"{far_end}__in": own.values(far_end)}).update(**{own_end: account})

    # Such a notice has the follower's id as its subject.
    sent = guest.notices_sent.filter(kind=FOLLOWED.code)
    sent.filter(
        player__in=account.notices_sent.filter(kind=FOLLOWED.code).values("player")
    ).delete()
    sent.update(subject=account.public_id)

    follows, blocks = (Tie.objects.filter(stance=stance) for stance in Stance)
    follows.filter(player=account, other__in=blocks.filter(other=account).values("player")).delete()
    follows.filter(other=account, player__in=blocks.filter(player=account).values("other")).delete()

    if chosen := {name: True for name, is_on in privacy_json(guest).items() if is_on}:
        change_privacy(account, **chosen)
