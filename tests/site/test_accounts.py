import pytest
from django.core.management import call_command

from accounts.models import Player, TokenSettings
from tests.playing import PASSWORD, balance


def sign_up(client, name, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", data, follow=True)


@pytest.mark.parametrize("name", ["Éloïse", "Jean-Noël", "Mamie Zoé", "D’Artagnan", "Œdipe_2"])
def test_signing_up_gives_tokens_and_leads_home(client, clock, mailoutbox, name):
    response = sign_up(client, name)

    assert response.redirect_chain == [("/", 302)]
    for text in (name, "200 jetons", "Jouer à FreeCell", "Jouer à Chevalet", "9 h 00 min"):
        assert text in response.text
    assert mailoutbox == []


def test_an_address_is_optional_and_needs_no_mail_server(client, mailoutbox):
    sign_up(client, "Zoé", email="zoe@example.org")

    assert (Player.objects.get().email, mailoutbox) == ("zoe@example.org", [])


def test_the_welcome_is_what_staff_have_set(client):
    TokenSettings.objects.create(welcome=42)

    sign_up(client, "Zoé")

    assert balance(Player.objects.get()) == 42


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ZOE", "déjà pris"),
        ("Zoe\u0301", "déjà pris"),
        ("Z", "de 2 à 24 caractères"),
        ("Z" * 25, "de 2 à 24 caractères"),
        ("<b>Léa</b>", "lettres et de chiffres"),
        ("=1+1", "lettres et de chiffres"),
        ("Lé\u200ba", "lettres et de chiffres"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, zoe, name, reason):
    assert reason in sign_up(client, name).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("typed", ["Zoé", "ZOÉ", "zoe", " Zoe\u0301 "])
def test_signing_in_ignores_case_and_accents(client, zoe, typed):
    response = client.post("/accounts/login/", {"login": typed, "password": PASSWORD})

    assert response.url == "/"


def test_a_wrong_password_is_refused_in_french(client, zoe):
    response = client.post("/accounts/login/", {"login": "Zoé", "password": "non"})

    assert "mot de passe" in response.text
    assert "_auth_user_id" not in client.session


def test_a_staff_account_made_at_the_command_line_can_play(client):
    call_command("createsuperuser", "--noinput", "--username=Hôte", "--email=h@example.org")
    client.force_login(Player.objects.get())

    assert "200 jetons" in client.get("/").text


@pytest.mark.parametrize(
    "path", ["/preferences/", "/freecell/", "/chevalet/", "/championship/freecell/", "/games/x/"]
)
def test_a_visitor_is_asked_to_sign_in(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"
