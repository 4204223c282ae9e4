from django.urls import path

from . import views

app_name = "chevalet"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/", views.find_game, name="find_game"),
    path("play/stop/", views.stop_looking, name="stop_looking"),
    path("challenge/", views.challenge, name="challenge"),
    path("bot/", views.play_bot, name="play_bot"),
    path("bot/challenge/", views.challenge_bot, name="challenge_bot"),
    path("tables/", views.open_table, name="open_table"),
    path("tables/<slug:code>/join/", views.join_table, name="join_table"),
    path("tables/<slug:code>/close/", views.close_table, name="close_table"),
    path("tables/<slug:code>/bot/", views.seat_bot, name="seat_bot"),
    path("tables/<slug:code>/rematch/", views.rematch, name="rematch"),
]
