from django.urls import path

from game.learning.puzzles import api

urlpatterns = [
    path("puzzles/next", api.NextPuzzleView.as_view()),
    path("puzzles/daily", api.DailyPuzzleView.as_view()),
    path("puzzles/<slug:puzzle_id>", api.PuzzleView.as_view()),
    path("puzzles/<slug:puzzle_id>/moves", api.PuzzleMovesView.as_view()),
    path("puzzles/<slug:puzzle_id>/attempts", api.PuzzleAttemptsView.as_view()),
    path("games/<slug:game_id>/mistakes", api.MistakesView.as_view()),
    path("games/<slug:game_id>/mistakes/<int:seq>/tries", api.MistakeTriesView.as_view()),
]
