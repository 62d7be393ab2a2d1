from django.urls import path

from accounts import api, export_api, managing_api, token_api

urlpatterns = [
    path("auth/guest", api.GuestView.as_view()),
    path("auth/signup", api.SignUpView.as_view()),
    path("auth/login", api.LoginView.as_view()),
    path("auth/logout", api.LogoutView.as_view()),
    path("auth/ticket", api.TicketView.as_view()),
    path("auth/session", api.SessionView.as_view()),
    path("me", api.MeView.as_view()),
    path("tokens", token_api.TokensView.as_view()),
    path("tokens/<int:token_id>/revoke", token_api.RevokeTokenView.as_view()),
    path("auth/reset-request", managing_api.ResetRequestView.as_view()),
    path("auth/reset", managing_api.ResetView.as_view()),
    path("account", managing_api.AccountView.as_view()),
    path("account/name", managing_api.NameView.as_view()),
    path("account/email", managing_api.EmailView.as_view()),
    path("account/email/confirm", managing_api.EmailConfirmationView.as_view()),
    path("account/password", managing_api.PasswordView.as_view()),
    path("account/bot", managing_api.BotView.as_view()),
    path("account/export", export_api.ExportView.as_view()),
    path("account/delete", managing_api.DeletionView.as_view()),
]
