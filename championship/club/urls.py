from django.urls import path

from .views import desk, members, pages

app_name = "club"
urlpatterns = [
    path("", pages.home, name="home"),
    path("meetings/<int:meeting_id>/", pages.meeting, name="meeting"),
    path("meetings/<int:meeting_id>/join/", pages.join, name="join"),
    path("meetings/<int:meeting_id>/leave/", pages.leave, name="leave"),
    path("meetings/<int:meeting_id>/calendar/", pages.calendar, name="calendar"),
    path("meetings/of/<slug:code>/", pages.meeting_of, name="meeting_of"),
    path("seasons/<int:season_id>/", pages.season, name="season"),
    path("seasons/<int:season_id>/csv/", pages.season_csv, name="season_csv"),
]

desk_routes = [
    path("members/", members.add, name="add_members"),
    path("members/enrol/", members.enrol, name="enrol"),
    path("members/cards/", members.print_cards, name="cards"),
    path("members/<int:member_id>/", members.member, name="member"),
    path("members/<int:member_id>/code/", members.reconnect, name="reconnect"),
    path("members/<int:member_id>/revoke/", members.revoke, name="revoke"),
    path("members/<int:member_id>/remove/", members.remove, name="remove_member"),
    path("meetings/", desk.open_now, name="open_meeting"),
    path("meetings/announce/", desk.announce, name="announce"),
    path("meetings/<int:meeting_id>/", desk.meeting, name="meeting"),
    path("meetings/<int:meeting_id>/when/", desk.move, name="move_meeting"),
    path("meetings/<int:meeting_id>/hall/", desk.hall, name="hall"),
    path("tables/<int:table_id>/", desk.table, name="table"),
    path("seasons/<int:season_id>/", desk.season, name="season"),
]
