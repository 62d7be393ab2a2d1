from django.urls import path

from leaderboards import api, players_api

urlpatterns = [
    path("leaderboards/daily", api.DailyBoardView.as_view()),
    path("leaderboards/global", api.GlobalBoardView.as_view()),
    path("leaderboards/deal", api.DealBoardView.as_view()),
    path("leaderboards/ratings", api.RatingBoardView.as_view()),
    path("leaderboards/streaks", api.StreakBoardView.as_view()),
    path("players/<slug:name>", players_api.ProfileView.as_view()),
    path("players/<slug:name>/games", players_api.HistoryView.as_view()),
    path("players/<slug:name>/progress", players_api.ProgressView.as_view()),
]
