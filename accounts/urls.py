from django.urls import path

from . import views

app_name = "accounts"
urlpatterns = [
    path("", views.preferences, name="preferences"),
    path("name/", views.change_name, name="name"),
    path("email/resend/", views.resend_confirmation, name="resend_confirmation"),
    path("data/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("blocks/", views.block, name="block"),
    path("blocks/<int:player_id>/lift/", views.unblock, name="unblock"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
