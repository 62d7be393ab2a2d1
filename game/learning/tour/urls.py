from django.urls import path

from game.learning.tour.api import BookmarkView, TourView

urlpatterns = [path("tour", TourView.as_view()), path("tour/bookmark", BookmarkView.as_view())]
