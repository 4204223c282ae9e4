from django.urls import path

from accounts import blocks

from . import follows, views

app_name = "profiles"
urlpatterns = [
    path("", views.directory, name="directory"),
    # No name begins with a dash.
    path("-/names/", views.completions, name="completions"),
    path("<str:name>/", views.profile, name="profile"),
    path("<str:name>/follow/", views.relate, {"action": follows.follow}, name="follow"),
    path("<str:name>/unfollow/", views.relate, {"action": follows.unfollow}, name="unfollow"),
    path("<str:name>/block/", views.relate, {"action": blocks.block}, name="block"),
    path("<str:name>/unblock/", views.relate, {"action": blocks.unblock}, name="unblock"),
]
