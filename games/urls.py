from django.urls import path

from . import views

app_name = "games"
urlpatterns = [
    path("mine/", views.my_games, name="mine"),
    path("messages/<int:message_id>/report/", views.report, name="report"),
    path("<slug:code>/write/", views.write, name="write"),
    path("<slug:code>/", views.game_page, name="game"),
    path("<slug:code>/block/", views.block_opponent, name="block_opponent"),
]
