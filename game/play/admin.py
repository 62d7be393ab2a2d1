from typing import TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.html import format_html_join

from game.play.models import Deal, Game

Row = TypeVar("Row", bound=Model)


class RecordAdmin(admin.ModelAdmin[Row]):
    """For rows that only the service writes: editing one would part it from the log."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


@admin.register(Deal)
class DealAdmin(RecordAdmin[Deal]):
    list_display = ("id", "rules_key", "verdict", "par", "pooled", "guard", "guarded_until")
    list_filter = ("rules_key", "verdict", "pooled", "guard")
    search_fields = ("=number",)


@admin.register(Game)
class GameAdmin(RecordAdmin[Game]):
    list_display = ("id", "player", "terms_key", "status", "stars", "time_ms", "flag_reason")
    list_filter = ("status", "terms_key", "deal__rules_key")
    list_select_related = ("player",)
    search_fields = ("=id", "=player__username")
    ordering = ("-started_at",)
    readonly_fields = ("move_log",)

    @admin.display
    def move_log(self, game: Game) -> str:
        entries = game.log.order_by("seq").values_list("seq", "action", "at_ms")
        return format_html_join("", "<div>{}. <code>{}</code> at {} ms</div>", entries)
