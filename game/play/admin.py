from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from game.play.models import Deal, Game
from game.play.moderation import clear_flag

Row = TypeVar("Row", bound=Model)


class RecordAdmin(admin.ModelAdmin[Row]):
    """For rows that only the service writes: editing one would part it from the log."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        # Only along with the player that they belong to.
        match = request.resolver_match
        return bool(match and str(match.url_name).startswith("accounts_user_"))


@admin.register(Deal)
class DealAdmin(RecordAdmin[Deal]):
    list_display = ("id", "rules_key", "verdict", "par", "pooled", "guard", "guarded_until")
    list_filter = ("rules_key", "verdict", "pooled", "guard")
    search_fields = ("=number",)


class FlaggedFilter(admin.SimpleListFilter):
    title = "fair play"
    parameter_name = "flagged"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Flagged")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.exclude(flag_reason="") if self.value() else queryset


@admin.register(Game)
class GameAdmin(RecordAdmin[Game]):
    list_display = ("id", "player", "mode", "status", "stars", "moves", "time_ms", "flag_reason")
    list_filter = (FlaggedFilter, "status", "mode", "deal__rules_key")
    list_select_related = ("player",)
    search_fields = ("=id", "=player__username")
    ordering = ("-started_at",)
    readonly_fields = ("move_log",)
    actions = ("clear_flags",)

    @admin.display
    def move_log(self, game: Game) -> str:
        entries = game.log.order_by("seq").values_list("seq", "action", "at_ms")
        return format_html_join("", "<div>{}. <code>{}</code> at {} ms</div>", entries)

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("play.change_game")

    @admin.action(description="Clear the flag, and rank these wins", permissions=["moderate"])
    def clear_flags(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        flagged = list(queryset.exclude(flag_reason=""))
        for game in flagged:
            clear_flag(game)
        self.message_user(request, f"Flags cleared: {len(flagged)}.")
