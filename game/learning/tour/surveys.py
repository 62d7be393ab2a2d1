"""Which of the tour's deals cannot be won.

The classic game's are known. A variant's can take many minutes to find, so the solver looks only
where somebody is playing.
"""

import json
from collections.abc import Callable
from pathlib import Path

from django.core.cache import cache

from common.sql import fetch_rows
from game import solver
from game.engine.deals import FIRST_DEAL
from game.engine.rules import Rules
from game.learning.tour.models import LAST_TOUR_DEAL, Survey
from game.live.jobs import enqueue

SURVEY = "analysis.survey_tour"
# One task's worth, after which pars and reviews get a turn.
STRETCH = 25
LOOK_AHEAD = 150
# A survey that has gone missing is queued again by the first request after this.
_PATIENCE_SECONDS = 60

# As `solver.survey` finds them, which a slow test checks.
_KNOWN: dict[str, list[int]] = json.loads(Path(__file__).with_name("impossible.json").read_bytes())


def impossible_deals(rules: Rules) -> list[int]:
    """Those that are proven so far."""
    if rules.key in _KNOWN:
        return _KNOWN[rules.key]
    found = Survey.objects.filter(rules_key=rules.key).values_list("impossible", flat=True)
    return [number for stretch in found for number in stretch]


def ask_for_survey(rules: Rules, number: int, charge: Callable[[], None]) -> bool:
    """Of the deals from this one on. False if they have all been looked at already."""
    missing = _missing(rules, number)
    if missing and not cache.get(key := f"survey/{rules.key}/{missing[-1]}"):
        charge()
        cache.set(key, True, _PATIENCE_SECONDS)
        enqueue(SURVEY, rules.key, number)
    return bool(missing)


def survey_step(rules: Rules, number: int) -> None:
    """Looks at one stretch, and queues the next."""
    for first in _missing(rules, number)[:1]:
        numbers = range(first, first + STRETCH)
        verdicts = zip(numbers, solver.survey(numbers, rules), strict=True)
        impossible = [each for each, verdict in verdicts if verdict is solver.Verdict.IMPOSSIBLE]
        Survey.objects.get_or_create(
            rules_key=rules.key, first=first, defaults={"impossible": impossible}
        )
        enqueue(SURVEY, rules.key, number)


def _missing(rules: Rules, number: int) -> list[int]:
    """The first deal of each stretch that is still to be looked at."""
    if rules.key in _KNOWN:
        return []
    beginning = number - (number - FIRST_DEAL) % STRETCH
    wanted = range(beginning, min(beginning + LOOK_AHEAD, LAST_TOUR_DEAL), STRETCH)
    done = Survey.objects.filter(rules_key=rules.key, first__in=wanted).values_list("first")
    return sorted(set(wanted).difference(first for (first,) in fetch_rows(done)))
