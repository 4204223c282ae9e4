from django.urls import path

from . import views

app_name = "games"
urlpatterns = [path("<slug:code>/", views.game_page, name="game")]
