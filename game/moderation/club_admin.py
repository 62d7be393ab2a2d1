"""Where a moderator renames or closes a club, or lets its name stand."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.confirming import Question, ask, is_confirmed
from common import server_time
from game.moderation.models import ClubName
from game.moderation.name_admin import NameAdmin, NameForm
from game.social.clubs.inputs import ClubNameField
from game.social.clubs.running import impose_closure, impose_name

_CLOSING = Question(
    "Close these clubs for good?",
    "Their members are told, and lose their pages, tables and seasons. That cannot be undone.",
    "Yes, close",
)


class ClubNameForm(NameForm[ClubName]):
    api_field = ClubNameField()


class ClubNameAdmin(NameAdmin[ClubName]):
    form = ClubNameForm
    list_display = ("name", "report_count", "reported_as", "private", "created_at")
    readonly_fields = ("report_count", "reported_as", "private", "created_at")
    search_fields = ("name", "=slug")
    actions = ("let_stand", "close")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubName]:
        """The most reported come first. A private club is here only while it is reported."""
        clubs = super().get_queryset(request)
        shown = clubs.filter(Q(private=False) | Q(report_count__gt=0), closed_at=None)
        return shown.order_by("-report_count", "-created_at")

    def impose(self, row: ClubName) -> None:
        impose_name(row.pk, row.name, server_time.now())

    @admin.action(description="Close these clubs", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[ClubName]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask(self, request, _CLOSING, queryset)
        for club in queryset:
            impose_closure(club.pk, server_time.now())
            self.note(request, club, "closed")
        return None
