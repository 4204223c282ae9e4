"""The evening's wall, and free text there and at the tables."""

import json
from datetime import date
from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.blocks import block
from accounts.chat import moderation, writing
from accounts.chat.models import LONGEST_TEXT, ChatSettings, Message
from accounts.models import FlaggedText
from accounts.privacy.deletion import delete_account
from accounts.privacy.registry import as_json
from championship import wall
from config import volunteers
from games import talk
from games.chevalet.actions import start_bot_game
from games.live import Viewers, part_at
from tests.playing import new_player, refusal_of, table

from .api import Api
from .championship import close, open_round, score
from .signing import client_of

EVENING = date(2027, 3, 10)
WALL = f"/championship/walls/{EVENING}/"


@pytest.fixture(autouse=True)
def results(clock, rounds, zoe, noel):
    round_ = open_round()
    for player in (zoe, noel):
        score(player, round_, 10)
    close(clock)
    return f"/championship/rounds/{round_.pk}/"


@pytest.fixture
def free_text():
    ChatSettings(allows_text=True).save()


@pytest.fixture
def volunteer():
    volunteers.create_group()
    player = new_player("Hôte", is_staff=True)
    player.groups.add(Group.objects.get(name=volunteers.NAME))
    return player


def seen_by(player):
    """Return the wall as the API gives it, having checked that the live part agrees."""
    texts = Api(player).list(f"walls/{EVENING}/", "text")
    state = part_at(f"wall:{EVENING}").states(Viewers.of(player))[player.pk]
    assert [line.wording for line in state.lines] == texts
    return texts


def act(staff, model, action, record, **values):
    values |= {"action": action, "_selected_action": record.pk, "request_id": uuid4()}
    return client_of(staff).post(f"/admin/chat/{model}/", values, follow=True).text


def test_by_default_the_wall_takes_each_set_phrase_once_and_no_text(zoe, noel, results):
    for _ in range(2):
        client_of(zoe).post(WALL, {"phrase": "thanks"})

    assert seen_by(noel) == ["Merci pour la soirée !"]
    assert 'name="text"' not in client_of(zoe).get(results).text
    assert Api(zoe).refusal("POST", f"walls/{EVENING}/", text="Salut") == (403, "text_not_allowed")
    assert refusal_of(talk.write, zoe, table(zoe, noel), "Salut").code == "text_not_allowed"
    assert refusal_of(wall.write, zoe, EVENING, phrase="rude").code == "invalid"


def test_the_wall_is_behind_the_gate_and_closes_after_a_week(clock, zoe, results):
    wall.write(zoe, EVENING, phrase="thanks")
    newcomer = new_player("Léa")

    assert part_at(f"wall:{EVENING}").states(Viewers.of(newcomer)) == {}
    assert all("Merci pour" not in client_of(newcomer).get(it).text for it in (results, WALL))
    assert client_of(zoe).get("/championship/walls/2027-03-11/").status_code == 404
    clock.set("2027-03-17 21:00")
    assert refusal_of(wall.write, zoe, EVENING, phrase="goodbye").code == "wall_closed"
    assert len(seen_by(zoe)) == 1


@pytest.mark.usefixtures("free_text")
def test_text_stays_text(zoe, noel, results):
    typed = ' <b>gras</b>\n {{ 7 }}\u202e\0 https://example.org "👩\u200d🦳" '

    client_of(zoe).post(WALL, {"text": typed})

    assert seen_by(noel) == ['<b>gras</b> {{ 7 }} https://example.org "👩\u200d🦳"']
    page = client_of(noel).get(results).text
    assert "&lt;b&gt;gras&lt;/b&gt; {{ 7 }} https://example.org &quot;" in page
    assert 'href="https://example.org' not in page


@pytest.mark.usefixtures("free_text")
@pytest.mark.parametrize(
    ("text", "cause"), [("é" * (LONGEST_TEXT + 1), "140 caractères au plus."), ("\u200b ", "vide")]
)
def test_a_refused_text_comes_back_with_the_cause(zoe, text, cause):
    page = client_of(zoe).post(WALL, {"text": text}).text

    assert cause in page
    assert f'value="{text}"' in page
    assert not Message.objects.exists()


@pytest.mark.usefixtures("free_text")
def test_the_pace_and_the_number_of_messages_are_limited(clock, zoe):
    for number in range(writing.MOST_ON_A_WALL):
        clock.set(f"22:0{number // 6}")
        wall.write(zoe, EVENING, text=f"{number}")
        if number == 5:
            assert refusal_of(wall.write, zoe, EVENING, text="Encore").code == "throttled"

    assert refusal_of(wall.write, zoe, EVENING, text="Encore").code == "too_many_messages"


@pytest.mark.usefixtures("free_text")
def test_a_block_hides_messages_both_ways_and_ends_talk_at_a_table(zoe, noel):
    game = table(zoe, noel)
    wall.write(zoe, EVENING, text="Elle")
    wall.write(noel, EVENING, text="Lui")

    block(zoe, noel)

    assert (seen_by(zoe), seen_by(noel)) == (["Elle"], ["Lui"])
    assert refusal_of(talk.write, noel, game, "Hé").code == "unavailable"


@pytest.mark.usefixtures("free_text")
def test_a_report_reaches_staff_who_remove_the_text_and_mute_its_author(
    clock, zoe, noel, volunteer
):
    message = wall.write(noel, EVENING, text="Tricheuse")
    client_of(zoe).post(f"/championship/messages/{message.pk}/report/")
    assert (seen_by(zoe), seen_by(noel)) == ([], ["Tricheuse"])
    assert "1 message a été signalé" in client_of(volunteer).get("/admin/").text

    act(volunteer, "message", "mute", message, days=2, reason="Insulte")

    assert seen_by(noel) == []
    assert "été signalé" not in client_of(volunteer).get("/admin/").text
    assert "Tricheuse" not in str(list(LogEntry.objects.values()))
    assert "jusqu’au 12/03/2027" in refusal_of(wall.write, noel, EVENING, phrase="ouch").message
    assert refusal_of(talk.write, noel, table(zoe, noel), "Hé").code == "muted"
    clock.set("2027-03-12 21:01")
    wall.write(noel, EVENING, text="Pardon")


@pytest.mark.usefixtures("free_text")
def test_staff_can_keep_a_text_and_lift_a_mute_but_not_allow_free_text(zoe, noel, volunteer):
    message = wall.write(noel, EVENING, text="Zut")
    writing.report(zoe, message.pk)
    moderation.mute(noel, 7, by=volunteer)

    act(volunteer, "message", "keep", message)
    act(volunteer, "mute", "unmute", noel.mute)

    wall.write(noel, EVENING, text="Flûte")
    assert seen_by(noel) == ["Flûte", "Zut"]
    assert not Message.objects.filter(awaits_review=True).exists()
    assert (
        client_of(volunteer).post("/admin/chat/chatsettings/", {"days_kept": 1}).status_code == 403
    )


@pytest.mark.usefixtures("free_text")
def test_table_talk_is_for_its_two_players_until_one_reports_it(zoe, noel, volunteer):
    game = table(zoe, noel)
    client_of(noel).post(f"/games/{game.code}/write/", {"text": "Rends-toi"})
    message = Message.objects.get()
    part = part_at(f"talk:{game.code}")

    assert set(part.states(Viewers([zoe.pk, noel.pk, volunteer.pk]))) == {zoe.pk, noel.pk}
    assert "Rends-toi" in client_of(zoe).get(game.get_absolute_url()).text
    assert "Rends-toi" not in client_of(volunteer).get("/admin/chat/message/").text

    writing.report(zoe, message.pk)
    writing.withdraw(noel, message.pk)

    assert "Rends-toi" in client_of(volunteer).get("/admin/chat/message/").text
    alone = start_bot_game(zoe, turn_time=None)
    assert refusal_of(talk.write, zoe, alone, "Hé").code == "nobody_listens"


@pytest.mark.usefixtures("free_text")
def test_texts_go_after_their_time_or_when_the_owner_turns_them_off(clock, zoe):
    wall.write(zoe, EVENING, text="Éphémère")
    wall.write(zoe, EVENING, phrase="goodbye")
    ChatSettings(allows_text=False).save()
    assert seen_by(zoe) == ["À demain !"]

    clock.set("2027-04-09 20:00")
    moderation.clear_old()
    assert Message.objects.count() == 2
    clock.set("2027-04-09 22:01")
    moderation.clear_old()

    assert [message.phrase for message in Message.objects.all()] == ["goodbye"]


@pytest.mark.usefixtures("free_text")
def test_messages_are_in_their_authors_download_and_go_with_the_account(zoe, noel):
    game = table(zoe, noel)
    wall.write(zoe, EVENING, text="Au mur")
    talk.write(zoe, game, "À table")
    talk.write(noel, game, "Pour Zoé seule")
    wall.write(noel, EVENING, text="Bravo Zoé")

    data = json.loads("".join(as_json(zoe)))
    delete_account(zoe)

    assert [message["text"] for message in data["messages"]] == ["Au mur", "À table"]
    assert [message.text for message in Message.objects.all()] == ["Bravo Zoé"]
    assert [flag.text for flag in FlaggedText.objects.all()] == ["Bravo Zoé"]
