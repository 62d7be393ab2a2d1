"""Cases go with their games, and reports with their reporters. A ruling outlasts its moderator."""

from datetime import datetime
from typing import TypedDict

from django.db.models import QuerySet

from accounts.lifecycle import MergeNote, RowKeeper
from accounts.models import User
from common.api.shapes import Moment
from game.moderation.api import ReportJson
from game.moderation.models import Case, Complaint, Landmark, Report, Ruling


class ExportedCase(TypedDict):
    """About one of your wins. Who reported it, and in what words, is theirs."""

    game: str
    opened_at: Moment
    signals: str
    complaints: list[Complaint]
    ruling: Ruling | None


class ModerationExport(TypedDict):
    reports: list[ReportJson]
    cases: list[ExportedCase]


class Keeper(RowKeeper):
    tables = {Report: "reports", Case: "cases", Landmark: None}

    def merge(self, guest: User, account: User) -> list[MergeNote]:
        guest.reports.filter(case__in=account.reports.values("case")).delete()
        guest.reports.update(reporter=account)
        # The games are the account's by now, and nobody reports their own.
        account.reports.filter(case__game__player=account).delete()
        _unreported_cases(account).filter(signals="").delete()
        return []

    def follow(self, player: User) -> None:
        """What the server noticed is no offence in a bot. What players reported may still be."""
        if player.is_bot:
            _unreported_cases(player).delete()

    def export(self, player: User, now: datetime) -> ModerationExport:
        cases = Case.objects.filter(game__player=player).prefetch_related("reports")
        return {
            "reports": [
                {"game": made.case_id, "reason": Complaint(made.reason), "comment": made.comment}
                for made in player.reports.order_by("made_at")
            ],
            "cases": [
                {
                    "game": case.pk,
                    "opened_at": case.opened_at.isoformat(),
                    "signals": case.signals,
                    "complaints": [Complaint(report.reason) for report in case.reports.all()],
                    "ruling": Ruling(case.ruling) if case.ruling else None,
                }
                for case in cases.order_by("opened_at")
            ],
        }


def _unreported_cases(player: User) -> QuerySet[Case]:
    return Case.objects.filter(game__player=player, ruling="", reports=None)
