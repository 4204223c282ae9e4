from datetime import timedelta

from playwright.sync_api import expect

from games.chevalet.actions import join_table, open_table
from tests.playing import send

from .conftest import PHONE
from .hands import follow, press, serious_faults


def test_a_player_is_found_followed_and_challenged_on_a_phone(visit, zoe, noel):
    game = open_table(zoe, turn_time=timedelta(minutes=3), is_rated=True)
    join_table(noel, game)
    send(zoe, game, "resign")
    page = visit(zoe, "/players/", PHONE)

    page.get_by_label("Son pseudo").fill(noel.name_key)
    page.locator("#found").get_by_role("link", name=noel.username, exact=True).click()
    press(page, "Suivre")

    expect(page.get_by_role("button", name="Ne plus suivre")).to_be_visible()
    expect(page.get_by_role("img", name="de 1500 à 1561")).to_be_visible()
    expect(page.locator("#head-to-head")).to_contain_text("1 défaite")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert serious_faults(page) == []

    follow(page, "Défier")
    expect(page.get_by_label("Défier un joueur")).to_have_value(noel.username)
    follow(page, "Profil")
    expect(page.locator("#opponents")).to_contain_text(noel.username)
