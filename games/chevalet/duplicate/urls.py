from django.urls import path

from .views import days, lobby, results, rooms, sheets, slips

app_name = "duplicate"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("open/", lobby.open_room, name="open"),
    path("alone/", lobby.play_alone, name="alone"),
    path("finished/", lobby.finished, name="finished"),
    path("sheet/", sheets.read, name="sheet"),
    path("days/", days.archive, name="archive"),
    path("days/play/", days.play, name="play_today"),
    path("days/<str:evening>/", days.day, name="day"),
    path("days/<str:evening>/draw/", days.draw, name="draw"),
    path("days/<str:evening>/csv/", results.csv, name="day_csv"),
    path("days/<str:evening>/sheet/", results.sheet, name="day_sheet"),
    path("days/<str:evening>/turns/", results.turns, name="day_turns"),
    path("days/<str:evening>/replay/", results.replay, name="day_replay"),
    path("<slug:code>/", rooms.room, name="room"),
    path("<slug:code>/join/", rooms.join, name="join"),
    path("<slug:code>/leave/", rooms.leave, name="leave"),
    path("<slug:code>/hall/", rooms.hall, name="hall"),
    path("<slug:code>/slips/", slips.desk, name="slips"),
    path("<slug:code>/paper/", slips.add_player, name="add_paper_player"),
    path("<slug:code>/paper/<int:participant_id>/", slips.enter, name="enter_slip"),
    path(
        "<slug:code>/paper/<int:participant_id>/remove/", slips.remove, name="remove_paper_player"
    ),
    path("<slug:code>/results/", results.page, name="results"),
    path("<slug:code>/csv/", results.csv, name="csv"),
    path("<slug:code>/sheet/", results.sheet, name="room_sheet"),
    path("<slug:code>/turns/", results.turns, name="turns"),
    path("<slug:code>/turns/<int:participant_id>/", results.turns, name="turns_of"),
    path("<slug:code>/replay/", results.replay, name="replay"),
]
