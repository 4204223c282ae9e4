from django.urls import path

from .views import drills, search

app_name = "study"
urlpatterns = [
    path("", search.search, name="search"),
    path("drills/<slug:deck>/", drills.drill, name="drill"),
    path("drills/<slug:deck>/guess/", drills.guess, name="guess"),
    path("drills/<slug:deck>/give-up/", drills.give_up, name="give_up"),
]
