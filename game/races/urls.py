from django.urls import path

from game.races.api import dailies, games, races, rooms

urlpatterns = [
    path("daily", dailies.DailyView.as_view()),
    path("daily/results", dailies.DailyResultsView.as_view()),
    path("daily/calendar", dailies.CalendarView.as_view()),
    path("games", games.GamesView.as_view()),
    path("games/<slug:game_id>/ghosts", games.GhostsView.as_view()),
    path("ghost-races", games.GhostRacesView.as_view()),
    path("quick-race", races.QueueView.as_view()),
    path("quick-race/leave", races.LeaveQueueView.as_view()),
    path("races", races.RacesView.as_view()),
    path("races/<slug:race_id>", races.RaceView.as_view()),
    path("races/<slug:race_id>/boards", races.BoardsView.as_view()),
    path("rooms", rooms.RoomsView.as_view()),
    path("rooms/<slug:code>", rooms.RoomView.as_view()),
    path("rooms/<slug:code>/join", rooms.JoinView.as_view()),
    path("rooms/<slug:code>/leave", rooms.LeaveView.as_view()),
    path("rooms/<slug:code>/ready", rooms.ReadyView.as_view()),
    path("rooms/<slug:code>/settings", rooms.SettingsView.as_view()),
    path("rooms/<slug:code>/start", rooms.StartView.as_view()),
]
