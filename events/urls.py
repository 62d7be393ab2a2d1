from django.urls import path

from events.api import EventsView

urlpatterns = [path("events", EventsView.as_view())]
