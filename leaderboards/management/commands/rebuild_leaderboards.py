from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from accounts.models import User
from game.races.models import Kind, Race
from game.tournaments.models import Tournament
from game.tournaments.scoring import audit_tournament
from leaderboards.rebuilding import audit_daily, audit_player


class Command(BaseCommand):
    help = (
        "Replays every win's move log, and derives results and boards from it again. "
        "It takes one player at a time, so the service can stay up."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="Change nothing, and exit 1 on a difference."
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        player_ids = list(User.objects.order_by("pk").values_list("pk", flat=True))
        differing = 0
        for player_id in tqdm(player_ids, unit="player", disable=None, leave=False):
            if differences := audit_player(player_id, repair=not check):
                differing += 1
                with tqdm.external_write_mode():
                    self.stdout.write("\n".join(differences))
        for race in Race.objects.filter(kind=Kind.DAILY).order_by("starts_at"):
            if audit_daily(race, repair=not check):
                differing += 1
                self.stdout.write(f"{race}: wrong points")
        for tournament_id in list(Tournament.objects.values_list("pk", flat=True)):
            if audit_tournament(tournament_id, repair=not check):
                differing += 1
                self.stdout.write(f"Tournament {tournament_id}: wrong standings")
        summary = f"Players checked: {len(player_ids):,}."
        if check and differing:
            raise CommandError(f"{summary} Differing from their logs: {differing:,}.")
        outcome = f"Rebuilt: {differing:,}." if differing else "All match their logs."
        self.stdout.write(f"{summary} {outcome}")
