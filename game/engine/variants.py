"""The rule sets on offer, and the names that they answer to."""

from game.engine.errors import MalformedError
from game.engine.rules import Build, Rules

EASY = Rules("freecell", "FreeCell", cells=5, difficulty="easy")
MEDIUM = Rules("freecell", "FreeCell", cells=4, difficulty="medium")
HARD = Rules("freecell", "FreeCell", cells=3, difficulty="hard")

DIFFICULTIES = {rules.key: rules for rules in (EASY, MEDIUM, HARD)}

_OTHERS = (
    Rules("twocell", "TwoCell", cells=2),
    Rules("onecell", "OneCell", cells=1),
    Rules("seven-by-five", "Seven by Five", columns=7, cells=5),
    Rules("seven-by-four", "Seven by Four", columns=7),
    Rules("six-by-four", "Six by Four", columns=6),
    Rules("luckier-thirteen", "Luckier Thirteen", columns=13, cells=0),
    Rules("relaxed", "Relaxed FreeCell", unlimited_runs=True),
    Rules("forecell", "Forecell", kings_only=True, filled_cells=(0, 1, 2, 3)),
    Rules("double", "Double FreeCell", columns=10, cells=6, decks=2, laps=2),
    Rules("big", "Big FreeCell", columns=10, cells=8, decks=2),
    Rules("triple", "Triple FreeCell", columns=13, cells=10, decks=3),
    Rules("selective", "Selective FreeCell", chosen_base=True),
    Rules("inverted", "Inverted FreeCell", inverted=True),
    Rules("bakers-game", "Baker's Game", build=Build.SAME_SUIT),
    Rules(
        "eight-off",
        "Eight Off",
        cells=8,
        build=Build.SAME_SUIT,
        kings_only=True,
        filled_cells=(0, 2, 4, 6),
    ),
    Rules(
        "sea-towers",
        "Sea Towers",
        columns=10,
        build=Build.SAME_SUIT,
        kings_only=True,
        filled_cells=(1, 2),
    ),
    Rules("kingcell", "KingCell", build=Build.ANY_SUIT, kings_only=True),
    Rules(
        "chinese",
        "Chinese FreeCell",
        columns=11,
        decks=2,
        suits="DHS",
        build=Build.OTHER_SUIT,
        kings_only=True,
    ),
)

# By slug. ThreeCell is another name for Hard, and shares its deals and leaderboards.
VARIANTS = {"freecell": MEDIUM, "threecell": HARD} | {rules.variant: rules for rules in _OTHERS}

# By `Rules.key`: each distinct game once.
RULE_SETS = DIFFICULTIES | {rules.key: rules for rules in _OTHERS}

_DIFFICULTY_NAMES = DIFFICULTIES | {"normal": MEDIUM}


def find_rules(variant: str | None = None, difficulty: str | None = None) -> Rules:
    """The rule set that a person means by these names. With neither, classic FreeCell."""
    by_variant = _look_up("variant", variant or "freecell", VARIANTS)
    if not difficulty:
        return by_variant
    by_difficulty = _look_up("difficulty", difficulty, _DIFFICULTY_NAMES)
    if by_variant not in (MEDIUM, by_difficulty):
        raise MalformedError(
            "no_difficulty", f"Only FreeCell has difficulties; {variant} is played one way."
        )
    return by_difficulty


def query_of(rules: Rules) -> dict[str, str]:
    """How addresses name a rule set: the names that `find_rules` takes."""
    return {"difficulty": rules.difficulty} if rules.difficulty else {"variant": rules.variant}


def _look_up(kind: str, name: str, known: dict[str, Rules]) -> Rules:
    try:
        return known[name.strip().lower()]
    except KeyError:
        raise MalformedError(
            f"unknown_{kind}", f"There is no {kind} {name[:40]!r}. Choose from {', '.join(known)}."
        ) from None
