"""The tabs of the leaderboards page, and the filters that each offers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from frontend.rule_sets import label_of
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES, RULE_SETS, query_of
from game.play.api.serializers import RulesInput
from game.social.models import Club
from leaderboards.board_names import Period
from leaderboards.queries import QUERIES, BoardQuery


class Link(NamedTuple):
    label: str
    url: str
    current: bool


class Filter(NamedTuple):
    name: str
    label: str
    # Labels by value. The first is what an address means when it leaves the filter out.
    choices: dict[str, str]


STARS = Filter("stars", "Wins with", {"": "Any", "3": "3 ★", "2": "2 ★", "1": "1 ★"})
ORDER = Filter("order", "Rank by", {"stars": "Stars", "time": "Time", "moves": "Moves"})
TIME_OR_PAR = Filter("order", "Rank by", {"time": "Time", "par": "Moves over par"})
MOVES_OR_TIME = Filter("order", "Rank by", {"moves": "Moves", "time": "Time"})
PERIOD = Filter(
    "period", "Period", {"all": "All time", "month": "Month", "week": "Week", "day": "Day"}
)
MODE = Filter("mode", "Mode", {"": "All", "daily": "Daily", "race": "Race", "solo": "Solo"})
STREAK = Filter("order", "Rank by", {"current": "Current", "best": "Longest ever"})
BOTS = Filter("bots", "Players", {"": "People", "true": "Bots"})


@dataclass(frozen=True)
class Tab:
    """Its template, `leaderboards/<key>.html`, adds its own controls and table."""

    key: str
    label: str
    filters: tuple[Filter, ...] = ()
    has_variants: bool = True
    has_difficulties: bool = True
    # The filter that chooses a period, and how it is written.
    when: tuple[str, str] = ("date", "%Y-%m-%d")

    @property
    def query(self) -> type[BoardQuery]:
        return QUERIES[self.key]


# The first is where the page opens.
TABS = {
    tab.key: tab
    for tab in (
        Tab("averages", "Average of 5", (TIME_OR_PAR, PERIOD, BOTS)),
        Tab("daily", "Daily", (STARS, ORDER, BOTS), has_variants=False),
        Tab("season", "Season", (BOTS,), has_variants=False, when=("month", "%Y-%m")),
        Tab("global", "Stars and bests", (ORDER, PERIOD, MODE, STARS, BOTS)),
        Tab("deal", "By deal", (MOVES_OR_TIME, BOTS)),
        Tab("ratings", "Ratings", (BOTS,), has_variants=False),
        Tab("puzzles", "Puzzles", (BOTS,), has_variants=False, has_difficulties=False),
        Tab("win-streaks", "Win streaks", (STREAK, BOTS)),
        Tab("streaks", "Daily streaks", (STREAK, BOTS), has_variants=False, has_difficulties=False),
    )
}


@dataclass(frozen=True)
class Selection:
    """What the page shows, and the links that change one thing about it."""

    tab: Tab
    rules: Rules
    given: Mapping[str, str]

    def url(self, rules: Rules | None = None, **changes: str) -> str:
        """The first page of the board, with these changes."""
        kept = self._chosen | ({"limit": self.given["limit"]} if "limit" in self.given else {})
        if changes.get(PERIOD.name) == Period.ALL:
            kept.pop("date", None)
        return _address(self.tab, rules or self.rules, kept | changes)

    def at(self, day: date) -> dict[str, str]:
        """The change that chooses the period which holds that day."""
        name, form = self.tab.when
        return {name: day.strftime(form)}

    @property
    def title(self) -> str:
        game = f"{label_of(self.rules)} · " if self.tab.has_difficulties else ""
        return f"{game}{self.tab.label} leaderboard"

    @property
    def csv_url(self) -> str:
        rules = query_of(self.rules) if self.tab.has_difficulties else {}
        return f"/api/v1/leaderboards/{self.tab.key}.csv?{urlencode(rules | self._chosen)}"

    @property
    def tabs(self) -> list[Link]:
        def url(tab: Tab) -> str:
            fits = tab.has_variants or self.rules.difficulty
            kept = {name: self.given.get(name, "") for name in BoardQuery.field_names()}
            return _address(tab, self.rules if fits else DIFFICULTIES["medium"], kept)

        return [Link(tab.label, url(tab), tab == self.tab) for tab in TABS.values()]

    @property
    def difficulties(self) -> list[Link]:
        return [self._rules_link(rules) for rules in DIFFICULTIES.values()]

    @property
    def variants(self) -> list[Link]:
        others = (rules for rules in RULE_SETS.values() if not rules.difficulty)
        return sorted(map(self._rules_link, others)) if self.tab.has_variants else []

    @property
    def filters(self) -> dict[str, list[Link]]:
        return {each.label: self._filter_links(each) for each in self.tab.filters}

    def circles(self, clubs: Iterable[Club] | None) -> list[Link]:
        """The players that the board can be narrowed to. `clubs` is None for nobody."""
        everyone = {"club": "", "following": ""}
        choices = [("Everyone", everyone)]
        if clubs is not None:
            choices.append(("Those you follow", everyone | {"following": "true"}))
            choices += [(club.name, everyone | {"club": club.slug}) for club in clubs]
        chosen = {name: self.given.get(name, "") for name in everyone}
        return [Link(label, self.url(None, **each), each == chosen) for label, each in choices]

    @property
    def form_fields(self) -> dict[str, str]:
        """What a form must carry along to stay on this board."""
        return {"board": self.tab.key, **query_of(self.rules)} | self._chosen

    @property
    def _chosen(self) -> dict[str, str]:
        """The filters that were given, and that this board knows."""
        known = set(self.tab.query.field_names()).difference(RulesInput.field_names())
        return {name: value for name, value in self.given.items() if name in known}

    def _rules_link(self, rules: Rules) -> Link:
        return Link(label_of(rules), self.url(rules), rules == self.rules)

    def _filter_links(self, each: Filter) -> list[Link]:
        chosen = self.given.get(each.name, next(iter(each.choices)))
        return [
            Link(label, self.url(None, **{each.name: value}), value == chosen)
            for value, label in each.choices.items()
        ]


def _address(tab: Tab, rules: Rules, more: Mapping[str, str]) -> str:
    query = {"board": tab.key, **query_of(rules), **more}
    return f"/leaderboards?{urlencode({name: value for name, value in query.items() if value})}"
