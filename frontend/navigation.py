"""The site's map. The header, its menu, the footer, the home page and the sitemap draw it."""

from typing import NamedTuple


class Link(NamedTuple):
    label: str
    address: str
    about: str = ""
    # Other addresses under which a visitor is still in this part of the site.
    covers: tuple[str, ...] = ()
    # False for what a search engine should not list: a form, or a page that starts a game.
    is_listed: bool = True
    is_for_staff: bool = False


class Section(NamedTuple):
    name: str
    icon: str
    links: tuple[Link, ...]


PLAY = Section(
    "Play",
    "play",
    (
        Link("Today’s deals", "/", "The same three for everyone"),
        Link("Solo", "/play?mode=solo", "A fresh deal that counts", is_listed=False),
        Link("Practice", "/play?mode=practice", "Nothing at stake, even offline", is_listed=False),
        Link("Win streak", "/win-streak", "How many in a row?"),
        Link("The tour", "/tour", "Deals 1 to 32,000, in order"),
        Link("Other games", "/variants", "Eight Off, Baker’s Game and more"),
    ),
)
COMPETE = Section(
    "Compete",
    "trophy",
    (
        Link("Daily results", "/daily", "Today’s times, and every past day"),
        Link("Live races", "/races", "Open a room, or join one", covers=("/rooms", "/beat")),
        Link("Quick race", "/races/quick", "Meet players of your strength", is_listed=False),
        Link("Tournaments", "/tournaments", "Every hour and every week"),
        Link("Leaderboards", "/leaderboards", "Who is fastest, and your place"),
        Link("Clubs", "/clubs", "For an office, class or family"),
        Link("Friends", "/friends", "See who is playing", is_listed=False),
        Link("Challenge", "/challenges/new", "Take on one player", is_listed=False),
        Link("Host an event", "/tournaments/new", "A tournament of your own", is_listed=False),
    ),
)
WATCH = Section(
    "Watch",
    "eye",
    (
        Link("Watch now", "/watch", "Live races and the best games"),
        Link("Records", "/records", "The fastest and shortest wins"),
        Link("Past events", "/tournaments/finished", "Final standings and replays"),
        Link("Import or solve", "/import", "See any deal’s solution"),
    ),
)
LEARN = Section(
    "Learn",
    "book",
    (
        Link("Lessons", "/lessons", "Learn on a real board"),
        Link("How to play", "/how-to-play", "The rules, and how to win more"),
        Link(
            "Practise by grade",
            "/play?mode=practice&choose=1",
            "From the easiest to the hardest",
            is_listed=False,
        ),
        Link("Puzzles", "/puzzles", "Short problems at your level"),
        Link("Daily puzzle", "/puzzles/daily", "One a day, for everyone"),
        Link("Help", "/help", "How everything here works"),
    ),
)
MORE = Section(
    "More",
    "more",
    (
        Link("API", "/api/docs", "Play and read results from a program"),
        Link("Privacy and contact", "/privacy", "What is kept, and whom to ask"),
        Link("Staff", "/staff", "Run this server", is_listed=False, is_for_staff=True),
    ),
)

MAIN_SECTIONS = (PLAY, COMPETE, WATCH, LEARN)
SECTIONS = (*MAIN_SECTIONS, MORE)
LINKS = tuple(link for section in SECTIONS for link in section.links)

_BY_ADDRESS = {address: link for link in LINKS for address in (link.address, *link.covers)}


def link_to(path: str) -> Link | None:
    """The link to this page, or else to the nearest page above it other than the home page."""
    while path and path not in _BY_ADDRESS:
        path = path.rpartition("/")[0]
    return _BY_ADDRESS.get(path)


def sections_for(is_staff: bool) -> list[Section]:
    return [
        section._replace(
            links=tuple(link for link in section.links if is_staff or not link.is_for_staff)
        )
        for section in SECTIONS
    ]
