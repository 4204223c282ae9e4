"""A volunteer's afternoon, from a list of names to the season's table."""

from django.contrib.auth.models import Group
from playwright.sync_api import expect

from config import volunteers
from tests.playing import new_player

from .conftest import TABLET
from .hands import follow, press, serious_faults

FIRST_NAMES = ("Marcel", "Odette", "Gaston", "Yvonne", "Émile")
SURNAMES = ("Du Tilleul", "Du Chêne", "Du Saule", "Du Frêne")
NAMES = [f"{first} {last}" for first in FIRST_NAMES for last in SURNAMES]
ON_TABLET, ON_PAPER, OTHER = NAMES[0], NAMES[4], NAMES[8]


def tick(desk, name):
    desk.get_by_label(name, exact=True).check()


def enter_results(desk, number):
    for _ in range(desk.locator(f"#round-{number}").get_by_text("Résultat", exact=True).count()):
        desk.locator(f"#round-{number}").get_by_text("Résultat", exact=True).first.click()
        desk.get_by_label("Points marqués par").first.fill("400")
        desk.get_by_label("Points marqués par").last.fill("350")
        desk.keyboard.press("Enter")
        desk.wait_for_selector(f"#round-{number}")


def test_a_whole_tuesday(site, new_page, visit):
    volunteers.create_group()
    host = new_player("Bénévole du mardi", is_staff=True)
    host.groups.add(Group.objects.get(name=volunteers.NAME))
    desk = visit(host, "/desk/")
    follow(desk, "Ajouter des membres")
    desk.get_by_label("Collez leurs noms").fill("\n".join(NAMES))
    press(desk, "Vérifier la liste")
    expect(desk.locator("#new li")).to_have_count(20)
    press(desk, "Confirmer")
    press(desk, "Préparer les cartes")
    expect(desk.locator(".member-card")).to_have_count(20)
    assert desk.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 3
    code = desk.locator(".member-card", has_text=ON_TABLET).locator(".code").inner_text()

    tablet = new_page(site, TABLET)
    tablet.goto(f"/accounts/card/#{code}")
    expect(tablet.locator("#scanned")).to_be_visible()
    press(tablet, "Entrer")
    expect(tablet.get_by_text(f"Bonjour, {ON_TABLET}")).to_be_visible()

    follow(desk, "Retour au bureau")
    assert serious_faults(desk) == []
    press(desk, "Ouvrir une séance de duplicate")
    tick(desk, ON_TABLET)
    tick(desk, f"{ON_PAPER}, sans écran")
    press(desk, "Lancer la partie")
    tablet.wait_for_url("**/duplicate/*/")
    slips = visit(host, desk.url.removesuffix("hall/") + "slips/")
    press(desk, "Commencer")
    expect(tablet.locator("#rack .tile")).to_have_count(7)
    press(desk, "Finir le tour")
    press(desk, "Oui, finir le tour")
    expect(slips.locator(".slip input")).to_be_focused()
    slips.keyboard.type("2\n")
    expect(desk.locator("[data-standings] tr").first).to_contain_text(ON_PAPER)
    press(desk, "Animer")
    press(desk, "Arrêter la partie")
    press(desk, "Oui, j’arrête")
    expect(tablet.get_by_role("link", name="Les résultats")).to_be_visible()
    desk.goto("/desk/")
    follow(desk, "Animer")
    press(desk, "Clore la séance")

    follow(desk, "Le bureau")
    press(desk, "Ouvrir une séance de parties à deux")
    desk.get_by_label(f"{ON_PAPER}, sans écran").uncheck()
    desk.get_by_label("Rondes prévues").fill("2")
    press(desk, "Apparier la ronde 1")
    desk.get_by_role("button", name="Commencer la ronde 1").dblclick()
    tablet.wait_for_url("**/games/*/")
    expect(tablet.locator("#rack .tile")).to_have_count(7)
    expect(desk.locator("#round-1")).to_contain_text("en cours")
    assert serious_faults(desk) == []
    enter_results(desk, 1)
    tick(desk, f"{OTHER}, sans écran")
    press(desk, "Apparier la ronde 2")
    press(desk, "Commencer la ronde 2")
    desk.get_by_role("button", name="Résultat").wait_for()
    enter_results(desk, 2)
    press(desk, "Clore la séance")

    follow(desk, "Classement de la saison")
    expect(desk.locator("#season tbody tr")).to_have_count(3)
    for name, attendance in ((ON_TABLET, "2"), (ON_PAPER, "2"), (OTHER, "1")):
        row = desk.locator("#season tbody tr", has_text=name)
        expect(row.locator("td").nth(2)).to_have_text(attendance)
    assert serious_faults(desk) == []
