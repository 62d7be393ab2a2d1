from django.urls import path

from leaderboards import queries
from leaderboards.api import BoardView

urlpatterns = [
    path("leaderboards/daily", BoardView.as_view(query_type=queries.DailyQuery)),
    path("leaderboards/global", BoardView.as_view(query_type=queries.GlobalQuery)),
    path("leaderboards/deal", BoardView.as_view(query_type=queries.DealQuery)),
]
