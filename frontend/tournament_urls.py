from django.urls import path

from frontend.views import tournaments

_ONE = "tournaments/<slug:tournament_id>"

urlpatterns = [
    path("tournaments", tournaments.hub, name="tournaments"),
    path("tournaments/new", tournaments.new_tournament, name="new-tournament"),
    path("tournaments/finished", tournaments.archive, name="finished-tournaments"),
    path(_ONE, tournaments.tournament, name="tournament"),
    path(f"{_ONE}/edit", tournaments.edit, name="edit-tournament"),
    path(f"{_ONE}/screen", tournaments.screen, name="tournament-screen"),
    path(f"{_ONE}/deals/<int:number>", tournaments.deal_replays, name="tournament-deal"),
    path("challenges/new", tournaments.new_challenge, name="new-challenge"),
    path("clubs/<slug:slug>/tournaments/new", tournaments.new_tournament, name="new-tournament"),
    path("clubs/<slug:slug>/seasons/<slug:season_id>", tournaments.season, name="club-season"),
]
