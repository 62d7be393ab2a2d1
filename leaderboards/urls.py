from django.urls import path

from leaderboards import api, games_api, players_api

urlpatterns = [
    *(path(f"leaderboards/{route.board}", api.page_view(route)) for route in api.ROUTES),
    *(path(f"leaderboards/{route.board}.csv", api.csv_view(route)) for route in api.ROUTES),
    path("games/<slug:game_id>/result", games_api.ResultView.as_view()),
    path("games/<slug:game_id>/pace", games_api.PaceView.as_view()),
    path("players/<str:name>", players_api.ProfileView.as_view()),
    path("players/<str:name>/games", players_api.HistoryView.as_view()),
    path("players/<str:name>/honours", players_api.HonoursView.as_view()),
    path("players/<str:name>/progress", players_api.ProgressView.as_view()),
]
