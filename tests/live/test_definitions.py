import json

import pytest
from playwright.sync_api import expect

from games.chevalet.engine.definitions import store
from games.chevalet.lexicons import definitions
from games.chevalet.lexicons.models import WordList
from tests.duplicate import end_turn, started, tell
from tests.glosses import sample_articles
from tests.playing import send, table
from tests.waiting import wait_until

from .conftest import PHONE
from .hands import double_tap, press, serious_faults
from .processes import Site, fetch


@pytest.fixture(scope="module")
def sample(site):
    definitions.path().parent.mkdir(exist_ok=True)
    store.write(definitions.path(), sample_articles())
    yield
    definitions.path().unlink()


def test_a_word_opens_in_place_despite_a_double_tap_and_a_lost_link(visit, zoe, sample):
    page = visit(zoe, f"/words/{WordList.objects.default().pk}/short/", PHONE)
    dialog, ka = page.get_by_role("dialog"), page.get_by_role("link", name="KA", exact=True)

    page.context.set_offline(True)
    ka.tap()
    expect(dialog).to_contain_text("Le site n’a pas répondu")
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    double_tap(page, "a.entry[href$='/KA/']")

    expect(dialog).to_contain_text("Double d’un mort, en Égypte.")
    expect(dialog.get_by_role("link", name="CC BY-SA 4.0")).to_be_visible()
    expect(dialog.get_by_text("n’a pas répondu")).to_be_hidden()
    assert (page.url.endswith("/short/"), len(page.context.pages)) == (True, 1)
    assert serious_faults(page) == []


def test_a_tile_explains_its_words_once_the_game_is_over(visit, zoe, noel, sample):
    game = send(zoe, table(zoe, noel, racks=("RATESEE", "KEEEEEE")), "lay H8=R H9=A H10=T H11=E")
    send(noel, game, "lay G9=K")
    page = visit(zoe, game)
    asked = []
    page.on("request", lambda it: "/word/" in it.url and asked.append(it.url.split("/")[-2]))
    page.click("#H10")

    send(zoe, game, "resign")
    expect(page.locator("#game")).to_have_attribute("data-status", "finished")
    page.click("#H9")

    expect(page.locator("#entry li")).to_have_text(
        ["Manquer son but.", "Double d’un mort, en Égypte."]
    )
    assert asked == ["RATE", "KA"]


def test_the_hall_reads_a_top_in_large_letters_until_the_next_turn(visit, zoe, noel, sample):
    room = end_turn(started(zoe, noel))
    hall = visit(zoe, f"{room.get_absolute_url()}hall/")

    hall.get_by_role("link", name="ECRINS").click()
    sense = hall.locator("#entry li")
    expect(sense).to_have_text("Coffret à bijoux.")
    assert sense.bounding_box()["height"] > hall.viewport_size["height"] / 20
    tell(zoe, room, "start")
    expect(hall.locator("#entry-dialog")).to_be_hidden()

    tell(zoe, room, "finish")
    hall.get_by_role("link", name="Les résultats").click()
    hall.get_by_role("link", name="ECRINS").click()
    expect(sense).to_have_text("Coffret à bijoux.")
    press(hall, "Fermer")
    expect(sense).to_be_hidden()


@pytest.mark.full
def test_a_new_site_builds_the_real_definitions_while_it_serves(tmp_path):
    def meaning_of(word):
        with fetch(f"{site.url}/api/v1/word-lists/1/words/{word}/") as answer:
            return " ".join(
                it for each in json.load(answer)["readings"] for it in each["definitions"]
            )

    with Site(tmp_path, VEILLEE_DEFINITIONS_BY_HAND="0") as site:
        site.serve()
        assert meaning_of("CHEVAUX") == ""
        # The build gives way to every other test.
        file = tmp_path / "cache" / "definitions" / definitions.path().name
        wait_until(file.exists, patience=600)

        assert "mammifère" in meaning_of("CHEVAUX")
        assert meaning_of("EVADENT").startswith("S’échapper")
        assert meaning_of("MOULES").startswith("Mollusque")
        everyday = " ".join(
            map(meaning_of, ["CHATTE", "MOULE", "PIPE", "RATON", "ALESER", "DINDE"])
        )
        assert [
            it for it in ("Vulve", "Sexe", "Fellation", "Arabe", "sodom", "Femme") if it in everyday
        ] == []
