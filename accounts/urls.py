from django.urls import path

from accounts import api

urlpatterns = [
    path("auth/guest", api.GuestView.as_view()),
    path("auth/signup", api.SignUpView.as_view()),
    path("auth/login", api.LoginView.as_view()),
    path("auth/session", api.SessionView.as_view()),
    path("me", api.MeView.as_view()),
]
