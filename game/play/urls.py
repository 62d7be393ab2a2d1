from django.urls import path

from game.play.api import variants, views

urlpatterns = [
    path("games", views.GamesView.as_view()),
    path("games/<slug:game_id>", views.GameView.as_view()),
    path("games/<slug:game_id>/actions", views.ActionsView.as_view()),
    path("games/<slug:game_id>/hint", views.HintView.as_view()),
    path("games/<slug:game_id>/replay", views.ReplayView.as_view()),
    path("submissions", views.SubmissionsView.as_view()),
    path("variants", variants.VariantsView.as_view()),
    path("variants/<slug:slug>", variants.VariantView.as_view()),
]
