from django.urls import path

from frontend.views import offline, table

urlpatterns = [
    path("play", table.table, name="play"),
    path("play/offline", table.table, name="offline-table"),
    path("deal/<int:number>", table.table, name="deal"),
    path("games/<slug:game_id>", table.game, name="game"),
    path("sw.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest),
]
