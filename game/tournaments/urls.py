from django.urls import path

from game.tournaments.api import challenge_views, podium_views, season_views, views

_TOURNAMENT = "tournaments/<slug:tournament_id>"
_CHALLENGE = "challenges/<slug:tournament_id>"
_SEASON = "clubs/<slug:slug>/seasons/<slug:season_id>"

urlpatterns = [
    path("tournaments", views.TournamentsView.as_view()),
    path(_TOURNAMENT, views.TournamentView.as_view()),
    path(f"{_TOURNAMENT}/settings", views.SettingsView.as_view()),
    path(f"{_TOURNAMENT}/cancel", views.CancelView.as_view()),
    path(f"{_TOURNAMENT}/remove", views.RemoveView.as_view()),
    path(f"{_TOURNAMENT}/join", views.JoinView.as_view()),
    path(f"{_TOURNAMENT}/leave", views.LeaveView.as_view()),
    path(f"{_TOURNAMENT}/react", views.ReactView.as_view()),
    path(f"{_TOURNAMENT}/report", views.ReportView.as_view()),
    path(f"{_TOURNAMENT}/next", views.NextView.as_view()),
    path(f"{_TOURNAMENT}/standings", views.StandingsView.as_view()),
    path(f"{_TOURNAMENT}/standings.csv", views.StandingsCsvView.as_view()),
    path(f"{_TOURNAMENT}/calendar.ics", views.CalendarView.as_view()),
    path("challenges", challenge_views.ChallengesView.as_view()),
    path(f"{_CHALLENGE}/decline", challenge_views.DeclineView.as_view()),
    path(f"{_CHALLENGE}/withdraw", challenge_views.WithdrawView.as_view()),
    path(f"{_CHALLENGE}/rematch", challenge_views.RematchView.as_view()),
    path("players/<str:name>/head-to-head", challenge_views.HeadToHeadView.as_view()),
    path("players/<str:name>/podiums", podium_views.PodiumsView.as_view()),
    path("clubs/<slug:slug>/seasons", season_views.SeasonsView.as_view()),
    path(_SEASON, season_views.SeasonView.as_view()),
    path(f"{_SEASON}/table.csv", season_views.SeasonCsvView.as_view()),
    path(f"{_SEASON}/settings", season_views.SeasonSettingsView.as_view()),
    path(f"{_SEASON}/delete", season_views.DeleteSeasonView.as_view()),
]
