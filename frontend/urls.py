from django.urls import path, re_path
from django.views.generic import TemplateView

from frontend.views import (
    accounts,
    api_docs,
    deals,
    guides,
    home,
    leaderboards,
    offline,
    own_account,
    profiles,
    replays,
    reports,
    table,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("leaderboards", leaderboards.leaderboards, name="leaderboards"),
    path("variants", guides.variants, name="variants"),
    path("variants/<slug:slug>", guides.variant, name="variant"),
    path("how-to-play", guides.how_to_play, name="how-to-play"),
    path("signup", accounts.SignUpView.as_view(), name="sign-up"),
    path("signin", accounts.sign_in, name="sign-in"),
    path("signout", accounts.sign_out, name="sign-out"),
    path("account", own_account.account, name="account"),
    path("forgot-password", own_account.forgot_password, name="forgot-password"),
    path("reset/<slug:code>", own_account.reset_password, name="reset-password"),
    path("players/<slug:name>", profiles.profile, name="profile"),
    path("games/<slug:game_id>/report", reports.report, name="report"),
    path("deal", deals.open_deal, name="open-deal"),
    path("games/<slug:game_id>/replay", replays.replay, name="replay"),
    path("api/docs", api_docs.page, name="api-docs"),
    re_path(r"^api/docs/(?P<name>swagger-ui\.css|swagger-ui-bundle\.js)$", api_docs.swagger_file),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("play", table.table, name="play"),
    path("play/offline", table.table, name="offline-table"),
    path("deal/<int:number>", table.table, name="deal"),
    path("games/<slug:game_id>", table.game, name="game"),
    path("sw.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest),
]
