"""What entrants, members and rivals are told. Each sentence uses today's names."""

from collections.abc import Callable

from game.social.inbox.kinds import Kind, Wording, register
from game.social.models import Notice
from game.tournaments.audience import tournaments
from game.tournaments.models import Tournament


def _about(code: str, sentence: Callable[[Notice, Tournament], str]) -> Kind:
    def word(notice: Notice, tournament: Tournament) -> Wording:
        return Wording(sentence(notice, tournament), tournament.get_absolute_url())

    return register(code, tournaments(), word)


def _challenged(notice: Notice, challenge: Tournament) -> str:
    deals = f"{challenge.deals} deal{'s' * (challenge.deals > 1)}"
    wants = "wants a rematch of" if challenge.previous_id else "challenged you to"
    return f"{notice.sender} {wants} {deals} ({challenge.get_rules_key_display()})."


SCHEDULED = _about("tournament_scheduled", lambda _, event: f"Your club has a new event: {event}.")
MOVED = _about("tournament_moved", lambda _, event: f"{event} has a new starting time.")
CANCELLED = _about("tournament_cancelled", lambda _, event: f"{event} was cancelled.")
STARTED = _about("tournament_started", lambda _, event: f"{event} has started.")
FINISHED = _about("tournament_finished", lambda _, event: f"{event} is over. See how you did.")
REMOVED = _about("tournament_removed", lambda _, event: f"You were removed from {event}.")
RENAMED = _about(
    "tournament_renamed", lambda _, event: f"A moderator renamed your tournament to {event}."
)
ABOUT_AN_EVENT = (SCHEDULED, MOVED, CANCELLED, STARTED, FINISHED, REMOVED, RENAMED)

CHALLENGED = _about("challenge", _challenged)
ACCEPTED = _about("challenge_accepted", lambda told, _: f"{told.sender} accepted your challenge.")
DECLINED = _about("challenge_declined", lambda told, _: f"{told.sender} declined your challenge.")
EXPIRED = _about("challenge_expired", lambda *_: "Nobody took up your challenge in time.")
