from django.urls import path

from . import views

app_name = "accounts"
urlpatterns = [
    path("", views.preferences, name="preferences"),
    path("blocks/", views.block, name="block"),
    path("blocks/<int:player_id>/lift/", views.unblock, name="unblock"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
