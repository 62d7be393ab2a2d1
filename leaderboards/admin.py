from django.contrib import admin

from game.play.admin import RecordAdmin
from leaderboards.models import Result


@admin.register(Result)
class ResultAdmin(RecordAdmin[Result]):
    list_display = ("game_id", "player", "rules_key", "terms_key", "day", "stars", "moves")
    list_filter = ("terms_key", "rules_key", "stars")
    list_select_related = ("player",)
    search_fields = ("=player__username",)
    ordering = ("-finished_at",)
