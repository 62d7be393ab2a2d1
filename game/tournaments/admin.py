"""A moderator can rename a tournament, let its name stand, or cancel it even while it runs."""

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.confirming import Question, ask, is_confirmed
from common import server_time
from game.moderation.name_admin import NameAdmin, NameForm
from game.tournaments.api.inputs import NameField
from game.tournaments.models import Access, Tournament
from game.tournaments.naming import impose_name
from game.tournaments.organising import impose_cancelling

_CANCELLING = Question(
    "Cancel these tournaments?",
    "Open games are lost, the entrants are told, and there is no podium. A weekly tournament "
    "stops repeating. That cannot be undone.",
    "Yes, cancel them",
)


class TournamentNameForm(NameForm[Tournament]):
    api_field = NameField(required=True)


@admin.register(Tournament)
class TournamentAdmin(NameAdmin[Tournament]):
    form = TournamentNameForm
    list_display = (
        "__str__",
        "report_count",
        "reported_as",
        "access",
        "organiser",
        "ends_at",
        "called_off",
    )
    list_filter = ("kind", "access")
    list_select_related = ("organiser", "rival")
    search_fields = ("=id", "name", "=organiser__username")
    readonly_fields = (
        "reported_as",
        "organiser",
        "club",
        "access",
        "starts_at",
        "ends_at",
        "called_off",
    )
    actions = ("let_stand", "cancel")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        """The most reported come first. A private club's are never here."""
        shown = super().get_queryset(request).exclude(club__private=True)
        if not request.user.is_superuser:
            # Its id lets anyone in, so an unlisted one is here only while it is reported.
            shown = shown.filter(~Q(access=Access.LINK) | Q(report_count__gt=0))
        return shown.order_by("-report_count", "-ends_at")

    def impose(self, row: Tournament) -> None:
        impose_name(row.pk, row.name, server_time.now())

    @admin.action(description="Cancel those that are not over", permissions=["change"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask(self, request, _CANCELLING, chosen)
        for row in chosen:
            if impose_cancelling(row):
                self.note(request, row, "cancelled")
            else:
                self.message_user(request, f"{row} is over, so it stays.", messages.WARNING)
        return None
