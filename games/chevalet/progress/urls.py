from django.urls import path

from . import views

app_name = "progress"
urlpatterns = [
    path("misses/", views.misses, name="misses"),
    path("misses/<int:miss_id>/", views.puzzle, name="puzzle"),
    path("misses/<int:miss_id>/next/", views.next_puzzle, name="next_puzzle"),
    path("misses/<int:miss_id>/tries/", views.judge, name="judge"),
]
