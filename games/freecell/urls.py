from django.urls import path

from . import views

app_name = "freecell"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("new/", views.new_game, name="new"),
    path("auto-play/", views.set_auto_play, name="auto_play"),
]
