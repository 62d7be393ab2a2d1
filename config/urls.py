from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from accounts.sessions import keeping_guest_games
from common.api.document import schema

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.login_template = "accounts/admin_login.html"

urlpatterns = [
    path("api/v1/schema", schema),
    path("api/v1/", include("accounts.urls")),
    path("api/v1/", include("game.play.urls")),
    path("api/v1/", include("game.races.urls")),
    path("api/v1/", include("game.social.urls")),
    path("api/v1/", include("game.reviews.urls")),
    path("api/v1/", include("game.moderation.urls")),
    path("api/v1/", include("game.learning.puzzles.urls")),
    path("api/v1/", include("game.learning.streak.urls")),
    path("api/v1/", include("game.learning.tour.urls")),
    path("api/v1/", include("game.tournaments.urls")),
    path("api/v1/", include("game.learning.lessons.urls")),
    path("api/v1/", include("leaderboards.urls")),
    path("api/v1/", include("events.urls")),
    path("admin/login/", keeping_guest_games(admin.site.login)),
    path("admin/", admin.site.urls),
    path("", include("frontend.tournament_urls")),
    path("", include("frontend.urls")),
]

handler400 = "common.api.errors.bad_request"
handler404 = "common.api.errors.not_found"
handler500 = "common.api.errors.server_error"
