from django.urls import path

from championship.club.urls import desk_routes

from .views import desk

app_name = "desk"
urlpatterns = [
    path("", desk.home, name="home"),
    path("words/<int:proposal_id>/", desk.decide, name="decide"),
    path("notice/", desk.notice, name="notice"),
    path("name/", desk.rename, name="rename"),
    path("backup/", desk.backup, name="backup"),
    *desk_routes,
]
