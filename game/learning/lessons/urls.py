from django.urls import path

from game.learning.lessons import api

urlpatterns = [
    path("lessons", api.CourseView.as_view()),
    path("lessons/<slug:lesson>", api.LessonView.as_view()),
    path("lessons/<slug:lesson>/finish", api.FinishView.as_view()),
]
