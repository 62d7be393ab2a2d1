from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from accounts.sessions import keeping_guest_games
from common.api.document import schema

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.login_template = "accounts/admin_login.html"

_API = [
    "accounts.urls",
    "game.play.urls",
    "game.races.urls",
    "game.social.urls",
    "game.reviews.urls",
    "game.moderation.urls",
    "game.learning.puzzles.urls",
    "game.learning.streak.urls",
    "game.learning.tour.urls",
    "game.tournaments.urls",
    "game.learning.lessons.urls",
    "leaderboards.urls",
    "events.urls",
]

urlpatterns = [
    path("api/v1/schema", schema),
    path("api/v1/", include([path("", include(routes)) for routes in _API])),
    path("admin/login/", keeping_guest_games(admin.site.login)),
    path("admin/", admin.site.urls),
    path("", include("frontend.tournament_urls")),
    path("", include("frontend.urls")),
]

handler400 = "common.api.errors.bad_request"
handler404 = "common.api.errors.not_found"
handler500 = "common.api.errors.server_error"
