from django.urls import path

from .views import collection

app_name = "collection"
urlpatterns = [
    path("", collection.things, name="shop"),
    path("badges/", collection.badges, name="badges"),
    path("things/<slug:thing_id>/", collection.preview, name="thing"),
    path("things/<slug:thing_id>/buy/", collection.buy, name="buy"),
    path("things/<slug:thing_id>/use/", collection.use, name="use"),
    path("things/<slug:thing_id>/put-away/", collection.put_away, name="put_away"),
]
