from django.urls import path

from leaderboards import api

urlpatterns = [
    path("leaderboards/daily", api.DailyBoardView.as_view()),
    path("leaderboards/global", api.GlobalBoardView.as_view()),
    path("leaderboards/deal", api.DealBoardView.as_view()),
    path("leaderboards/ratings", api.RatingBoardView.as_view()),
    path("leaderboards/streaks", api.StreakBoardView.as_view()),
]
