from collections.abc import Iterable, Iterator
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.confirming import Question, ask, is_confirmed
from accounts.models import User
from common import server_time
from common.refusals import RefusalError
from game.moderation.cases import rule
from game.moderation.club_admin import ClubNameAdmin
from game.moderation.evidence import evidence_of
from game.moderation.models import Case, ClubName, Ruling
from game.moderation.watching import daily_in_the_way, give_up_to_watch
from game.play.admin import RecordAdmin

_QUESTIONS = {
    Ruling.REMOVED: Question(
        "Remove from every board?",
        "Streaks, standings and ratings change with it. A case's page can restore its win.",
        "Yes, remove",
    ),
    Ruling.BANNED: Question(
        "Ban this player?",
        "The win is removed, the player is shut out, and all their results are hidden. "
        "Only an operator can lift a ban.",
        "Yes, ban them",
    ),
}
_GIVING_UP = Question(
    "Give up your attempt at this daily?",
    "The replay shows the deal, so you could no longer play it for a ranking. "
    "Your attempt ends now, as a loss, and that cannot be taken back.",
    "Yes, give it up and watch",
)


class QueueFilter(admin.SimpleListFilter):
    title = "ruling"
    parameter_name = "ruling"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(ruling.value, ruling.label) for ruling in Ruling]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        waiting, *ruled = super().choices(changelist)
        yield {**waiting, "display": "Waiting"}
        yield from ruled

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        return queryset.filter(ruling=self.value() or "")


@admin.register(Case)
class CaseAdmin(RecordAdmin[Case]):
    list_display = ("win", "held_back", "signals", "report_count", "opened_at")
    list_filter = (QueueFilter, "game__terms_key")
    search_fields = ("=game__id", "=game__player__username")
    search_help_text = "A player's whole name, or a game's id."
    ordering = ("opened_at",)
    show_facets = admin.ShowFacets.NEVER
    actions = ("clear", "remove")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        cases = super().get_queryset(request).select_related("game__player", "game__deal")
        return cases.filter(game__player__fate=None).annotate(report_count=Count("reports"))

    def get_urls(self) -> list[URLPattern]:
        watch = self.admin_site.admin_view(self.watch_view)
        return [
            path("<slug:object_id>/watch/", watch, name="moderation_case_watch"),
            *super().get_urls(),
        ]

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.change_case")

    @admin.display(ordering="game__player__username")
    def win(self, case: Case) -> str:
        return str(case)

    @admin.display
    def held_back(self, case: Case) -> str:
        return "Yes" if case.game.flagged else "No"

    @admin.display(description="Reports", ordering="report_count")
    def report_count(self, case: Any) -> int:
        return case.report_count

    @admin.action(description="Clear these wins, and rank them", permissions=["rule"])
    def clear(self, request: HttpRequest, queryset: QuerySet[Case]) -> None:
        self._rule(request, queryset, Ruling.CLEARED)

    @admin.action(description="Remove these wins", permissions=["rule"])
    def remove(self, request: HttpRequest, queryset: QuerySet[Case]) -> HttpResponse | None:
        return self._rule(request, queryset, Ruling.REMOVED)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "The moderators' queue"})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """A case has nothing to edit: its page is the evidence, and a button for each ruling."""
        case, may_rule = self._case(request, object_id), self.has_rule_permission(request)
        if (ruling := request.POST.get("ruling")) in Ruling.values:
            if not may_rule:
                raise PermissionDenied
            question = self._rule(request, [case], Ruling(ruling))
            return question or redirect("admin:moderation_case_changelist")
        evidence = evidence_of(case, cast(User, request.user), server_time.now())
        context = {"title": str(case), "opts": self.opts, "case": case, "may_rule": may_rule}
        return TemplateResponse(
            request,
            "moderation/case.html",
            self.admin_site.each_context(request) | context | evidence,
        )

    def watch_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Leads to the replay, by way of giving up the moderator's attempt if need be."""
        case = self._case(request, object_id)
        moderator, now = cast(User, request.user), server_time.now()
        if is_confirmed(request):
            give_up_to_watch(case, moderator, now)
        elif daily := daily_in_the_way(case.game, moderator, now):
            return ask(self, request, _GIVING_UP, [daily])
        return redirect("replay", case.pk)

    def _case(self, request: HttpRequest, object_id: str) -> Case:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(self.get_queryset(request), pk=object_id)

    def _rule(
        self, request: HttpRequest, cases: Iterable[Case], ruling: Ruling
    ) -> HttpResponse | None:
        """Rules, or else answers with the question that must come first."""
        if ruling in _QUESTIONS and not is_confirmed(request):
            return ask(self, request, _QUESTIONS[ruling], cases)
        for case in cases:
            try:
                rule(case, ruling, cast(User, request.user), server_time.now())
            except RefusalError as refusal:
                self.message_user(request, f"{case}: {refusal.message}", messages.ERROR)
            else:
                self.log_change(request, case, f"{ruling.label}.")
                self.message_user(request, f"{case}: {ruling.value}.", messages.SUCCESS)
        return None


admin.site.register(ClubName, ClubNameAdmin)
