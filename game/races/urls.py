from django.urls import path

from game.races import api

urlpatterns = [
    path("daily", api.DailyView.as_view()),
    path("games", api.GamesView.as_view()),
]
