"""A moderator can rename a tournament, or cancel it even while it runs."""

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from common import server_time
from game.play.admin import RecordAdmin
from game.tournaments.audience import tournaments
from game.tournaments.locks import lock_tournament
from game.tournaments.models import Tournament
from game.tournaments.organising import call_off


@admin.register(Tournament)
class TournamentAdmin(RecordAdmin[Tournament]):
    list_display = ("__str__", "kind", "access", "organiser", "starts_at", "ends_at", "called_off")
    list_filter = ("kind", "access")
    search_fields = ("=id", "name", "=organiser__username")
    ordering = ("-ends_at",)
    readonly_fields = ("organiser", "club", "access", "starts_at", "ends_at", "called_off")
    fields = ("name", *readonly_fields)
    actions = ("cancel",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        """A private club is hidden from moderators too."""
        return tournaments().exclude(club__private=True)

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return request.user.has_perm("tournaments.change_tournament")

    def save_model(self, request: HttpRequest, obj: Tournament, form: object, change: bool) -> None:
        obj.save(update_fields=["name"])

    @admin.action(description="Cancel those that are not over", permissions=["change"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        now = server_time.now()
        for pk in list(chosen.filter(ends_at__gt=now).values_list("pk", flat=True)):
            with transaction.atomic():
                call_off(lock_tournament(pk), now)
