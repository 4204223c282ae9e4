from django.urls import path

from . import views

app_name = "games"
urlpatterns = [
    path("mine/", views.my_games, name="mine"),
    path("<slug:code>/", views.game_page, name="game"),
    path("<slug:code>/block/", views.block_opponent, name="block_opponent"),
]
