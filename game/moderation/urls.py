from django.urls import path

from game.moderation.api import ClubReportView, ReportView

urlpatterns = [
    path("games/<slug:game_id>/report", ReportView.as_view()),
    path("clubs/<slug:slug>/report", ClubReportView.as_view()),
]
