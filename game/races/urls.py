from django.urls import path

from game.races.core import api as races
from game.races.dailies import api as dailies
from game.races.ghosts import api as ghosts
from game.races.quick import api as quick
from game.races.rooms import api as rooms

urlpatterns = [
    path("daily", dailies.DailyView.as_view()),
    path("daily/results", dailies.DailyResultsView.as_view()),
    path("daily/calendar", dailies.CalendarView.as_view()),
    path("games/<slug:game_id>/ghosts", ghosts.GhostsView.as_view()),
    path("ghost-races", ghosts.GhostRacesView.as_view()),
    path("quick-race", quick.QueueView.as_view()),
    path("quick-race/leave", quick.LeaveQueueView.as_view()),
    path("races", races.RacesView.as_view()),
    path("races/<slug:race_id>", races.RaceView.as_view()),
    path("races/<slug:race_id>/boards", races.BoardsView.as_view()),
    path("races/<slug:race_id>/replays", races.ReplaysView.as_view()),
    path("rooms", rooms.RoomsView.as_view()),
    path("rooms/<slug:code>", rooms.RoomView.as_view()),
    path("rooms/<slug:code>/join", rooms.JoinView.as_view()),
    path("rooms/<slug:code>/leave", rooms.LeaveView.as_view()),
    path("rooms/<slug:code>/ready", rooms.ReadyView.as_view()),
    path("rooms/<slug:code>/react", rooms.ReactView.as_view()),
    path("rooms/<slug:code>/settings", rooms.SettingsView.as_view()),
    path("rooms/<slug:code>/start", rooms.StartView.as_view()),
    path("rooms/<slug:code>/end", rooms.EndView.as_view()),
    path("rooms/<slug:code>/remove", rooms.RemoveView.as_view()),
    path("rooms/<slug:code>/host", rooms.HandOverView.as_view()),
    path("rooms/<slug:code>/reset", rooms.ResetView.as_view()),
]
