from django.contrib import admin

from game.play.admin import RecordAdmin
from game.races.models import Race, Rating, Room


@admin.register(Race)
class RaceAdmin(RecordAdmin[Race]):
    list_display = ("id", "kind", "rules_key", "starts_at", "closes_at")
    list_filter = ("kind", "rules_key")
    date_hierarchy = "starts_at"
    ordering = ("-starts_at",)


@admin.register(Room)
class RoomAdmin(RecordAdmin[Room]):
    list_display = ("code", "name", "rules_key", "daily", "listed", "created_at")
    search_fields = ("code", "name")
    ordering = ("-created_at",)


@admin.register(Rating)
class RatingAdmin(RecordAdmin[Rating]):
    list_display = ("player", "rules_key", "rating", "races", "provisional")
    list_filter = ("rules_key", "provisional")
    search_fields = ("player__username",)
    ordering = ("-rating",)
