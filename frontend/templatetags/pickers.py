from typing import Any

from django import template

from frontend.rule_sets import label_of
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES, RULE_SETS

register = template.Library()


@register.inclusion_tag("parts/rules_picker.html")
def rules_picker(rules: Rules) -> dict[str, Any]:
    """Links to the same page under each rule set."""
    variants = sorted((each for each in RULE_SETS.values() if not each.difficulty), key=label_of)
    return {"rules": rules, "difficulties": DIFFICULTIES.values(), "variants": variants}
