from django.contrib import admin

from game.play.admin import RecordAdmin
from game.races.models import Race


@admin.register(Race)
class RaceAdmin(RecordAdmin[Race]):
    list_display = ("id", "kind", "rules_key", "starts_at", "closes_at")
    list_filter = ("kind", "rules_key")
    date_hierarchy = "starts_at"
    ordering = ("-starts_at",)
