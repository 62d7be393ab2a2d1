import pytest

from game.engine.variants import MEDIUM, RULE_SETS
from game.solver.kernel.layout import SCORE_TERMS, TERMS
from game.solver.weights import variations, weights_for


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_fitted_weights_are_for_the_terms_of_the_score(rules):
    assert tuple(weights_for(rules, "fast")) == TERMS
    assert tuple(weights_for(rules, "retry")) == TERMS
    assert tuple(weights_for(rules, "short")) == SCORE_TERMS


def test_variations_differ_from_each_other_but_not_between_runs():
    weights = weights_for(MEDIUM, "fast")
    varied = variations(weights, 5)
    assert len({tuple(each.values()) for each in varied}) == 5
    assert varied == variations(weights, 5)
