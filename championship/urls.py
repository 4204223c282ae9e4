from django.urls import path

from .views import archive, quest, results, today, wall

app_name = "championship"
urlpatterns = [
    path("", today.overview, name="overview"),
    path("walls/<slug:day>/", wall.whole_wall, name="wall"),
    path("messages/<int:message_id>/withdraw/", wall.withdraw, name="withdraw"),
    path("messages/<int:message_id>/report/", wall.report, name="report"),
    path("quest/", quest.quest_page, name="quest"),
    path("quest/<int:quest_id>/", quest.quest_page, name="quest"),
    path("rounds/<int:round_id>/", results.results, name="results"),
    path("rounds/<int:round_id>/bravo/", results.say_bravo, name="bravo"),
    path("rounds/<int:round_id>/enter/", today.enter, name="enter"),
    path("rounds/<int:round_id>/ranking/", today.live_ranking, name="ranking"),
    path("rounds/<int:round_id>/draw/", archive.draw, name="draw"),
    path("rounds/<int:round_id>/practise/", archive.practise, name="practise"),
    path("rounds/<int:round_id>/replay/<int:rank>/", archive.replay, name="replay"),
    path("games/<slug:code>/", archive.round_of_game, name="round_of_game"),
    path("games/<slug:code>/placing/", archive.placing, name="placing"),
    path("games/<slug:code>/practise/", archive.practise_again, name="practise_again"),
    path("<slug:kind>/", today.round_page, name="round"),
    path("<slug:kind>/archive/", archive.archive, name="archive"),
]
