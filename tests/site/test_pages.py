"""The pages that belong to no one game."""

import re
from datetime import date, timedelta

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone

from accounts.models import Player
from championship.models import ChampionshipSettings
from championship.schedule import keep_schedule
from config.models import LegalNotice, Notice, PrivacyPolicy
from config.views.rules import PLAYS
from games.chevalet.engine import Board
from games.freecell.engine import Position
from games.freecell.engine.progress import Progress
from tests.playing import new_player

OPEN_PAGES = [
    *("/", "/legal/", "/privacy/", "/accounts/login/"),
    *("/rules/freecell/", "/rules/chevalet/", "/rules/championship/"),
]


def seen(player, **ago):
    Player.objects.filter(pk=player.pk).update(last_seen_at=timezone.now() - timedelta(**ago))
    return player


@pytest.mark.parametrize("path", OPEN_PAGES)
def test_a_visitor_can_read_it_and_reach_the_legal_pages(client, path):
    response = client.get(path)

    assert response.status_code == 200
    assert 'href="/legal/"' in response.text
    assert 'href="/privacy/"' in response.text


def test_the_home_page_tells_a_player_who_is_here_and_who_came_by(client, zoe, noel):
    lea, old = seen(new_player("Léa"), hours=1), seen(new_player("Ancien"), days=3)
    new_player("Fâcheux").blocked.add(zoe)
    new_player("Suspendu", is_active=False)
    zoe.followed.add(old, noel)
    client.force_login(zoe)

    page = client.get("/").text

    company = page[page.index('id="here"') :]
    sections = re.split("Passés tout à l’heure|Joueurs suivis", company)
    names = [re.findall(r'class="player"[^>]*>(\w+)', section) for section in sections]
    assert names == [[noel.username], [lea.username], [noel.username, old.username]]


def test_a_visitor_learns_how_many_are_here_but_not_who(client, zoe, noel):
    page = client.get("/").text

    assert "2 joueurs veillent" in page
    assert "Zoé" not in page
    assert client.get("/company/").status_code == 302


def test_the_notice_is_up_until_its_last_day(client, clock):
    Notice.objects.create(french="Vin **chaud**", last_day=date(2027, 3, 10))

    clock.set("23:59")
    assert "Vin <strong>chaud</strong>" in client.get("/").text
    clock.set("2027-03-11 00:00")
    assert "chaud" not in client.get("/").text


@pytest.mark.parametrize(
    ("model", "path"), [(Notice, "/"), (LegalNotice, "/legal/"), (PrivacyPolicy, "/privacy/")]
)
def test_what_staff_write_in_the_admin_is_shown_and_cannot_run_or_load_anything(staff, model, path):
    text = "## Éditeur\n<script>x</script> [a](javascript:x) ![b](//ailleurs.example/b.png)"

    staff.post(f"/admin/config/{model._meta.model_name}/1/change/", {"french": text}, follow=True)

    page = staff.get(path).text
    assert "<h2>Éditeur</h2>" in page
    assert "&lt;script&gt;x" in page
    assert not re.search('href="javascript|src="//', page)


def test_an_english_reader_gets_the_french_text_until_staff_write_theirs(client):
    LegalNotice.objects.create(french="Édité par le club")
    english = {"Accept-Language": "en-US"}
    assert '<div lang="fr"><p>Édité par le club' in client.get("/legal/", headers=english).text

    LegalNotice.objects.update(english="Run by the club")

    assert '<div lang="en"><p>Run by the club' in client.get("/legal/", headers=english).text
    assert "Édité par le club" in client.get("/legal/").text


def test_the_rules_examples_are_true(client, french):
    board, words = Board.empty(), []
    for play in PLAYS:
        words += board.words(play)
        board = board.lay(play)
    assert words == ["AMI", "VOILE", "SA", "AMIS", "LA"]
    assert all(word in french for word in words)
    assert "ensemble 11 points" in client.get("/rules/chevalet/").text

    won = Position(((),) * 8, (None,) * 4, (13,) * 4)
    assert Progress(won, moves=60, elapsed=300).score == 43_700
    assert "43 700 points" in client.get("/rules/freecell/").text


def test_the_championships_rules_give_the_terms_in_force(client, clock):
    ChampionshipSettings.objects.create(kind="chevalet", attempts_allowed=3, first_prize=777)
    keep_schedule()

    page = client.get("/rules/championship/").text

    assert "3 essais à" in page
    assert "777 jetons" in page


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(client):
    manifest = client.get("/manifest.webmanifest").json()

    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        with open(finders.find(icon["src"].removeprefix(static(""))), "rb") as png:
            header = png.read(24)
        assert icon["sizes"] == f"{int.from_bytes(header[16:20])}x{int.from_bytes(header[20:])}"


def test_errors_have_the_sites_look(client, django_assert_num_queries):
    assert "Demande illisible" in client.get("/", headers={"Host": "ailleurs.example"}).text
    assert "Page introuvable" in client.get("/nulle-part/").text
    # The database may be what failed.
    with django_assert_num_queries(0):
        page = render_to_string("500.html")
    assert "La bougie a vacillé" in page
    assert "css/base.css" in page


@pytest.mark.parametrize("path", ["/chevalet/", "/players/"])
def test_going_back_never_shows_a_fragment_for_its_page(client, zoe, path):
    client.force_login(zoe)

    fragment = client.get(path, headers={"HX-Request": "true"})

    assert b"<html" not in fragment.content
    assert "HX-Request" in fragment.headers["Vary"]


@pytest.mark.parametrize("path", ["/players/?q=z", "/notices/"])
def test_after_a_logout_htmx_gets_no_sign_in_page_to_swap_in(client, path):
    assert client.get(path, headers={"HX-Request": "true"}).status_code == 403
    assert client.get(path).url.startswith("/accounts/login/")
