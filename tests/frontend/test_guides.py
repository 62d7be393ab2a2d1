import pytest

from frontend.rule_sets import CATALOGUE
from game.engine.variants import VARIANTS
from tests.frontend.pages import links, words


def test_every_game_has_a_page_that_starts_it(client, db):
    listed = set(links(client.get("/variants")).values())
    assert len(VARIANTS) == 20
    for slug, rules in VARIANTS.items():
        assert f"/variants/{slug}" in listed
        start = links(client.get(f"/variants/{slug}"))["Play ranked solo"]
        assert start.endswith(f"={rules.key}")
    assert client.get("/variants/klondike").status_code == 404


def test_no_two_games_read_alike():
    assert len({variant.summary for variant in CATALOGUE.values()}) == len(VARIANTS)
    assert len({str(variant.rulebook) for variant in CATALOGUE.values()}) == len(VARIANTS)


@pytest.mark.parametrize(
    ("slug", "rule"),
    [
        ("freecell", "eight columns of six or seven"),
        ("onecell", "You have one cell."),
        ("luckier-thirteen", "one card, doubled for each empty column"),
        ("relaxed", "however many there are"),
        ("forecell", "The last four cards go to cells."),
        ("double", "four foundations. Each takes one suit, up from ace to king, for two laps"),
        ("triple", "12 foundations"),
        ("selective", "A king may go on an ace."),
        ("inverted", "a rank lower and of the other colour"),
        ("sea-towers", "of the same suit. Only a king may fill"),
        ("chinese", "two decks without clubs: 78 cards"),
    ],
)
def test_the_rules_follow_the_data(client, db, slug, rule):
    assert rule in words(client.get(f"/variants/{slug}"))


def test_the_run_limit_table(client):
    limits = client.get("/how-to-play").context["run_limits"]
    assert limits[0] == [1, 2, 4, 8]
    assert limits[2] == [3, 6, 12, 13]
