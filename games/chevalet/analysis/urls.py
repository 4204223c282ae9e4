from django.urls import path

from . import views

app_name = "analysis"
urlpatterns = [
    path("analysis/<slug:code>/", views.page, name="page"),
    path("analysis/<slug:code>/findings/", views.findings, name="findings"),
    path("analysis/<slug:code>/gcg/", views.gcg, name="gcg"),
    path("analysis/<slug:code>/turns/<int:number>/", views.judge, name="judge"),
]
