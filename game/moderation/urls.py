from django.urls import path

from game.moderation.api import ReportView

urlpatterns = [path("games/<slug:game_id>/report", ReportView.as_view())]
