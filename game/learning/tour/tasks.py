from celery import shared_task

from game.engine.variants import RULE_SETS
from game.learning.tour.surveys import SURVEY, survey_step


@shared_task(name=SURVEY)
def survey_tour(rules_key: str, number: int) -> None:
    survey_step(RULE_SETS[rules_key], number)
