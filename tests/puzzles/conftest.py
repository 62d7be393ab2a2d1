import pytest

from game.learning.puzzles.generator.starters import read_starters

FEW = read_starters()[:40]


@pytest.fixture
def few_starters(monkeypatch):
    """Storing all of them is most of what a small test would cost."""
    monkeypatch.setattr("game.learning.puzzles.supply.read_starters", lambda: FEW)
