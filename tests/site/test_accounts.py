from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils.module_loading import import_string

from accounts.models import Player, TokenSettings
from accounts.moderation import set_suspended
from accounts.reserved_names import is_imitation
from config.celery import app
from tests.playing import PASSWORD, balance

from .signing import can_sign_in, client_of, is_signed_in, sign_in, sign_up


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
        ("Zøé", "déjà pris"),
        ("Ƶᴏᴇ", "déjà pris"),
        ("Z", "de 2 à 24 caractères"),
        ("Z" * 25, "de 2 à 24 caractères"),
        ("<b>Léa</b>", "lettres et de chiffres"),
        ("=1+1", "lettres et de chiffres"),
        ("Lé\u200ba", "lettres et de chiffres"),
        ("Z\u043eé", "un seul alphabet"),
        ("\u3164\u3164", "invisible"),
        ("Robot expert", "passer pour l’équipe"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, zoe, name, reason):
    assert reason in sign_up(client, name).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("typed", ["Zoé", "ZOÉ", "zoe", " Zoe\u0301 "])
def test_signing_in_ignores_case_and_accents(client, zoe, typed):
    response = client.post("/accounts/login/", {"login": typed, "password": PASSWORD})

    assert response.url == "/"


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/wallet/", "/wallet/"), ("http://[", "/"), ("//example.org/", "/")]
)
def test_signing_in_leads_on_only_to_a_page_of_the_site(client, zoe, wanted, reached):
    assert sign_in(client, "Zoé", query_params={"next": wanted}).url == reached


def test_a_wrong_password_is_refused_in_french(client, zoe):
    response = client.post("/accounts/login/", {"login": "Zoé", "password": "non"})

    assert "mot de passe" in response.text
    assert "_auth_user_id" not in client.session


def test_a_staff_account_made_at_the_command_line_can_play(client):
    call_command("createsuperuser", "--noinput", "--username=admin", "--email=h@example.org")
    client.force_login(Player.objects.get())

    assert "200 jetons" in client.get("/").text


@pytest.mark.parametrize(
    "path", ["/preferences/", "/freecell/", "/chevalet/", "/championship/freecell/", "/games/x/"]
)
def test_a_visitor_is_asked_to_sign_in(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_names_that_pass_for_staff_or_a_bot_are_told_from_ordinary_ones():
    imitations = (
        "admin,ADMlN,4dm1n,A.d.m.i.n,adrnin,Addmin,admin42,SuperAdmin,leadmin,Zoé admin 2,ᴀᴅᴍɪɴ,"
        "Administratrice,Modérateur,m0derateur2,LeModo,Équipe,L’équipe,equipeveillee,Veillée,"
        "Vei11ée,La Veillée,Staff Zoé,Robot expert,robotexpert,R0b0t,Røbot,ZoéBot,Support,"
        "\u0412\u041e\u0422,Joueur supprimé,joueur_supprime_3,Deleted player"
    )
    ordinary = (
        "Robert,Roberto,Badminton,Padmini,Vladimir,Éveillée,Émerveillée,Mireille,Abbot,Sabot,"
        "Botaniste,Talbot,Quasimodo,Modeste,Stafford,Équipement,Supporter,Zoé 807,Joueur 12,Иван"
    )

    assert [name for name in imitations.split(",") if not is_imitation(name)] == []
    assert [name for name in ordinary.split(",") if is_imitation(name)] == []


def rename(client, name):
    return client.post("/preferences/name/", {"name": name}, follow=True).text


def test_a_new_name_follows_the_same_rules_and_replaces_the_old(zoe, noel):
    client = client_of(zoe)
    assert "déjà pris" in rename(client, "NOEL")
    assert "passer pour l’équipe" in rename(client, "Modératrice")

    assert "<b>Mamie Zoé</b>" in rename(client, " Mamie  Zoé ")

    assert (can_sign_in("mamie zoe"), can_sign_in("Zoé")) == (True, False)


def test_a_name_just_left_is_held_for_its_player_for_a_month(client, clock, zoe, noel):
    rename(client_of(zoe), "Léa")
    assert "déjà pris" in sign_up(client, "zoe").text
    assert "déjà pris" in rename(client_of(noel), "Zoé")
    assert "enregistré" in rename(client_of(zoe), "Zoé")

    clock.traveller.shift(timedelta(days=31))

    assert "enregistré" in rename(client_of(noel), "Léa")


def test_a_name_changes_three_times_a_month_and_its_accents_at_will(zoe):
    client = client_of(zoe)
    for name in ("Léa", "Ève", "Anais"):
        assert "enregistré" in rename(client, name)

    assert "de nouveau le 9 avril 2027" in rename(client, "Inès")
    assert "<b>Anaïs</b>" in rename(client, "Anaïs")


def test_a_sign_in_lasts_as_long_as_it_is_used(client, clock, zoe):
    sign_in(client, "Zoé")
    for _ in range(3):
        clock.traveller.shift(timedelta(days=80))
        assert client.get("/preferences/").cookies["sessionid"]["max-age"] == 90 * 24 * 3600
    assert "sessionid" not in client.get("/preferences/").cookies

    clock.traveller.shift(timedelta(days=91))

    assert not is_signed_in(client)


def test_beat_clears_the_sessions_that_have_expired(clock, zoe, noel):
    client_of(zoe)
    clock.traveller.shift(timedelta(days=91))
    kept = client_of(noel).session.session_key

    import_string(app.conf.beat_schedule["sessions"]["task"])()

    assert Session.objects.get().pk == kept


def test_a_suspended_player_is_told_so(client, zoe):
    Player.objects.update(is_active=False)

    assert "Compte suspendu" in sign_in(client, "Zoé", follow=True).text
    assert not is_signed_in(client)


def test_lifting_a_suspension_signs_nobody_back_in(django_capture_on_commit_callbacks, zoe, noel):
    hers, his = client_of(zoe), client_of(noel)

    with django_capture_on_commit_callbacks(execute=True):
        set_suspended(zoe, True, by=noel)
        set_suspended(zoe, False, by=noel)

    assert (is_signed_in(hers), is_signed_in(his), can_sign_in("Zoé")) == (False, True, True)


def test_the_routes_of_allauth_that_the_site_does_not_use_lead_nowhere(zoe):
    client = client_of(zoe)
    unused = "password/set login/code/confirm reauthenticate/code confirm-email 2fa/webauthn"

    assert {client.get(f"/accounts/{path}/").status_code for path in unused.split()} == {404}


def test_a_name_that_is_held_can_be_taken_back_after_three_changes(zoe):
    client = client_of(zoe)
    for name in ("Léa", "Ève", "Anaïs", "zoe", "Ève"):
        assert "enregistré" in rename(client, name)

    assert sorted(map(str, zoe.former_names.all())) == ["Anaïs", "Léa", "zoe"]
    assert "de nouveau le" in rename(client, "Inès")


def test_an_old_profile_address_leads_to_the_new_until_another_takes_the_name(clock, zoe, noel):
    rename(client_of(zoe), "Ines")
    client = client_of(noel)

    assert client.get("/players/ZOE/").url == "/players/Ines/"
    assert client.post("/players/Zoé/follow/").url == "/players/Ines/"
    assert noel.followed.get() == zoe

    clock.set("2027-05-01 12:00")
    rename(client, "Zoé")
    assert client.get("/players/Zoé/").context["player"] == noel


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/password/change/",
        "/accounts/reauthenticate/",
        "/accounts/email/",
        "/accounts/2fa/totp/activate/",
        "/accounts/2fa/reauthenticate/",
        "/accounts/2fa/recovery-codes/generate/",
    ],
)
def test_a_player_without_a_password_chooses_one_where_a_page_needs_it(clock, path):
    client = client_of(Player.objects.create_user("Léa"))
    assert "Aucun mot de passe" in client.get("/preferences/").text

    page = client.get(path, follow=True)
    assert "Votre compte n’en a pas encore" in page.text
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    page = client.post(page.wsgi_request.get_full_path(), fields, follow=True)

    assert "mot de passe est enregistré" in page.text
    assert can_sign_in("Léa")
