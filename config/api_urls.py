from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, re_path
from django.views.generic import TemplateView

from games.api.socket import GameSocket
from games.chevalet.duplicate.api.socket import RoomSocket

from .views import api

app_name = "v1"
urlpatterns = [
    path("", api.IndexView.as_view(), name="index"),
    path("schema/", api.SchemaView.as_view(), name="schema"),
    path(
        "docs/",
        login_not_required(TemplateView.as_view(template_name="api/docs.html")),
        name="docs",
    ),
    path("me/", include("accounts.api.me")),
    path("", include("accounts.profiles.api")),
    path("", include("accounts.collection.api")),
    path("messages/", include("accounts.chat.api")),
    path("", include("games.api.views")),
    path("chevalet/", include("games.chevalet.api.views")),
    path("chevalet/games/<slug:code>/", include("games.chevalet.analysis.api")),
    path("chevalet/", include("games.chevalet.progress.api")),
    path("", include("games.chevalet.ratings.api")),
    path("", include("games.freecell.api.views")),
    path("duplicate/", include("games.chevalet.duplicate.api.views")),
    path("", include("games.chevalet.study.api")),
    path("word-lists/", include("games.chevalet.lexicons.api")),
    path("", include("championship.api.views")),
    path("", include("championship.api.evenings")),
    path("club/", include("championship.club.api")),
    re_path(r"", api.NotFoundView.as_view()),
]

# Django's type stubs know only views.
route: Any = re_path
socket_routes = [
    route(r"^api/v1/games/(?P<code>\w+)/socket/$", GameSocket.as_asgi()),
    route(r"^api/v1/duplicate/rooms/(?P<code>\w+)/socket/$", RoomSocket.as_asgi()),
]
