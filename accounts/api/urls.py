from django.urls import path

from . import pages

app_name = "api"
urlpatterns = [
    path("", pages.keys, name="keys"),
    path("<int:key_id>/revoke/", pages.revoke, name="revoke"),
]
