from django.urls import path

from . import views

app_name = "lexicons"
urlpatterns = [
    path("", views.checker, name="checker"),
    path("<int:list_id>/short/", views.short_words, name="short_words"),
    path("<int:list_id>/propose/", views.propose, name="propose"),
    path("<int:list_id>/word/<str:word>/", views.word, name="word"),
]
