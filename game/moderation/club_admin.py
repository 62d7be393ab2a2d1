"""Where a moderator renames or closes a club, or lets its name stand."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import ValidationError

from accounts.confirming import Question, ask, is_confirmed
from common import server_time
from game.moderation.club_names import settle_reports
from game.moderation.models import ClubName
from game.play.admin import RecordAdmin
from game.social.clubs.inputs import ClubNameField
from game.social.clubs.running import impose_closure, impose_name

_CLOSING = Question(
    "Close these clubs for good?",
    "Their members are told, and lose their pages, tables and seasons. That cannot be undone.",
    "Yes, close",
)


class NameForm(forms.ModelForm[ClubName]):
    class Meta:
        fields = ("name",)
        help_texts = {"name": "The owner cannot change a name that you choose."}

    def clean_name(self) -> str:
        try:
            return ClubNameField().run_validation(self.cleaned_data["name"])
        except ValidationError as error:
            raise forms.ValidationError(list(map(str, error.detail))) from None


class ClubNameAdmin(RecordAdmin[ClubName]):
    form = NameForm
    list_display = ("name", "report_count", "reported_as", "private", "created_at")
    readonly_fields = ("report_count", "reported_as", "private", "created_at")
    search_fields = ("name", "=slug")
    actions = ("let_stand", "close")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubName]:
        """The most reported come first. A private club is here only while it is reported."""
        clubs = super().get_queryset(request).annotate(report_count=Count("reports"))
        clubs = clubs.filter(Q(private=False) | Q(report_count__gt=0), closed_at=None)
        return clubs.prefetch_related("reports").order_by("-report_count", "-created_at")

    def has_change_permission(self, request: HttpRequest, obj: ClubName | None = None) -> bool:
        return request.user.has_perm("moderation.change_clubname")

    @admin.display(description="Reports")
    def report_count(self, club: Any) -> int:
        return club.report_count

    @admin.display
    def reported_as(self, club: ClubName) -> str:
        return ", ".join(sorted({report.name for report in club.reports.all()}))

    def save_model(self, request: HttpRequest, obj: ClubName, form: Any, change: bool) -> None:
        if form.has_changed():
            impose_name(obj.pk, obj.name, server_time.now())
        settle_reports(obj)

    @admin.action(description="Let these names stand", permissions=["change"])
    def let_stand(self, request: HttpRequest, queryset: QuerySet[ClubName]) -> None:
        for club in queryset:
            settle_reports(club)
            self._note(request, club, "the name stands")

    @admin.action(description="Close these clubs", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[ClubName]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask(self, request, _CLOSING, queryset)
        for club in queryset:
            impose_closure(club.pk, server_time.now())
            self._note(request, club, "closed")
        return None

    def _note(self, request: HttpRequest, club: ClubName, outcome: str) -> None:
        self.log_change(request, club, f"{outcome.capitalize()}.")
        self.message_user(request, f"{club}: {outcome}.", messages.SUCCESS)
