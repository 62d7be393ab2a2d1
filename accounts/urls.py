from django.urls import path

from accounts import api, token_api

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
]
