from django.urls import path

from game.reviews.api import boards, views

urlpatterns = [
    path("games/<slug:game_id>/review", views.ReviewView.as_view()),
    path("games/<slug:game_id>/light", views.LightView.as_view()),
    path("games/<slug:game_id>/notation", views.NotationView.as_view()),
    path("imports", views.ImportsView.as_view()),
    path("deals/<int:number>", views.DealView.as_view()),
    path("deals/<int:number>/solution", views.DealSolutionView.as_view()),
    path("solves", views.SolvesView.as_view()),
    path("solves/<slug:solve_id>", views.SolveView.as_view()),
    path("boards", boards.BoardsView.as_view()),
]
