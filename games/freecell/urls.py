from django.urls import path

from . import views

app_name = "freecell"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("new/", views.new_game, name="new"),
    path("lesson/", views.lesson_page, name="lesson"),
    path("options/", views.set_options, name="options"),
    path("deals/", views.find_deal, name="find_deal"),
    path("deals/<str:typed>/", views.deal_page, name="deal"),
    path("games/<slug:code>/study/", views.study, name="study"),
]
