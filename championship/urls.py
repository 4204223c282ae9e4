from django.urls import path

from . import views

app_name = "championship"
urlpatterns = [
    path("rounds/<int:round_id>/enter/", views.enter, name="enter"),
    path("<slug:kind>/", views.round_page, name="round"),
]
