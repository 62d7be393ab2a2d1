"""Cases go with their games, and reports with their reporters. A ruling outlasts its moderator."""

from collections.abc import Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import QuerySet

from accounts.lifecycle import RowKeeper
from accounts.models import User
from common.api.shapes import Moment
from common.batches import delete_batch, shown_in_batches
from game.moderation.api import ReportJson
from game.moderation.models import Case, ClubReport, Complaint, Landmark, Report, Ruling


class ExportedCase(TypedDict):
    """About one of your wins. Who reported it, and in what words, is theirs."""

    game: str
    opened_at: Moment
    signals: str
    complaints: list[Complaint]
    ruling: Ruling | None


class ModerationExport(TypedDict):
    reports: Iterator[list[ReportJson]]
    reported_clubs: list[str]
    cases: Iterator[list[ExportedCase]]


class Keeper(RowKeeper):
    tables = {Report: "reports", ClubReport: "reported_clubs", Case: "cases", Landmark: None}

    def merge(self, guest: User, account: User) -> None:
        guest.reports.filter(case__in=account.reports.values("case")).delete()
        guest.reports.update(reporter=account)
        reported = account.club_reports.values("club")
        guest.club_reports.exclude(club__in=reported).update(reporter=account)
        # Nobody reports their own games.
        own = account.reports.filter(case__game__player__in=(guest, account))
        cases = list(own.values_list("case", flat=True))
        own.delete()
        _unreported_cases().filter(pk__in=cases, signals="").delete()

    def follow_step(self, player: User) -> bool:
        """What the server noticed is no offence in a bot. What players reported may still be."""
        return player.is_bot and delete_batch(_unreported_cases().filter(game__player=player))

    def delete(self, player: User) -> None:
        player.reports.all().delete()
        player.club_reports.all().delete()

    def export(self, player: User, now: datetime) -> ModerationExport:
        cases = Case.objects.filter(game__player=player).prefetch_related("reports")
        return {
            "reports": shown_in_batches(player.reports.all(), ("made_at", "pk"), _exported_report),
            "reported_clubs": list(player.club_reports.values_list("club", flat=True)),
            "cases": shown_in_batches(cases, ("opened_at", "pk"), _exported_case),
        }


def _exported_report(made: Report) -> ReportJson:
    return {"game": made.case_id, "reason": Complaint(made.reason), "comment": made.comment}


def _exported_case(case: Case) -> ExportedCase:
    return {
        "game": case.pk,
        "opened_at": case.opened_at.isoformat(),
        "signals": case.signals,
        "complaints": [Complaint(report.reason) for report in case.reports.all()],
        "ruling": Ruling(case.ruling) if case.ruling else None,
    }


def _unreported_cases() -> QuerySet[Case]:
    return Case.objects.filter(ruling="", reports=None)
