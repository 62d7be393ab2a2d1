from django.urls import path

from game.learning.streak.api import WinStreakView

urlpatterns = [path("win-streak", WinStreakView.as_view())]
