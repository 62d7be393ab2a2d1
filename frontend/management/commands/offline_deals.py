import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.variants import RULE_SETS
from game.solver import draw_winnable


class Command(BaseCommand):
    help = "Prints a fresh batch of proven deals, for frontend/static/js/offline/deals.json."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=24, help="deals for each rule set")

    def handle(self, *args: Any, count: int, **options: Any) -> None:
        lines = [
            f'  "{key}": {json.dumps([draw_winnable(rules)[0] for _ in range(count)])}'
            for key, rules in RULE_SETS.items()
        ]
        self.stdout.write("{\n" + ",\n".join(lines) + "\n}")
