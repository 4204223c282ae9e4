"""What all of the API has in common: errors, pages, throttles, the schema and the docs."""

import ast
import base64
import http.client
import re

import pytest
from django.core.management import call_command
from redis import ConnectionError as RedisIsDown

from accounts import ledger
from accounts.api.errors import status_of
from accounts.models import Entry, Player
from games.models import Game

from .api import Api, schema

NEW_GAME = "freecell/games/"


@pytest.fixture
def api(zoe):
    return Api(zoe)


def test_every_link_of_the_index_leads_somewhere(client, api):
    for link in Api().get("").values():
        assert client.get(link, headers=api.headers).status_code == 200


def test_only_the_index_and_the_lexicons_answer_without_a_key(zoe):
    opened = {
        template
        for template, operations in schema()["paths"].items()
        for method in operations
        if Api().send(method.upper(), re.sub(r"{\w+}", "1", template)).status_code != 401
    }

    assert {path.split("/")[3] for path in opened} == {"", "word-lists"}
    assert "/api/v1/word-lists/{list_id}/proposals/" not in opened


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "nowhere/", "", 404, "not_found"),
        ("POST", "me", "", 404, "not_found"),
        ("GET", "games/unknown/", "", 404, "no_such_game"),
        ("GET", f"rounds/{10**30}/", "", 404, "not_found"),
        ("PUT", "me/blocks/a%00b/", "", 404, "not_found"),
        ("PUT", "me/blocks/%ED%A0%80/", "", 404, "no_such_player"),
        ("DELETE", "me/", "", 405, "method_not_allowed"),
        ("POST", "schema/", "", 405, "method_not_allowed"),
        ("GET", "games/?kind=%00", "", 400, "invalid"),
        ("GET", "games/?" + "a=1&" * 1001, "", 400, "malformed"),
        *(
            ("POST", NEW_GAME, body, 400, "malformed")
            for body in ("{", "[]", "null", "[" * 9000, b"\xff", '{"deal_number": NaN}')
        ),
        ("POST", NEW_GAME, r'{"grade": "\ud800"}', 400, "malformed"),
        ("POST", NEW_GAME, r'{"\udfff": 1}', 400, "malformed"),
        ("POST", NEW_GAME, '{"deal_number": 1e999}', 400, "invalid"),
        ("POST", NEW_GAME, '{"is_trainig": true}', 400, "invalid"),
        ("POST", "chevalet/tables/", r'{"turn_seconds": 60, "invitee": "\u0000"}', 400, "invalid"),
        ("POST", NEW_GAME, " " * 20_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_error_has_the_one_shape(api, method, path, body, status, code):
    response = api.send(method, path, body, headers={"Accept": "text/html"})

    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert not Game.objects.exists()


def test_a_form_is_refused_and_a_bad_field_is_named(api, site):
    response = api.send("POST", NEW_GAME, "grade=easy", "application/x-www-form-urlencoded")
    assert response.status_code == 415

    api.refusal("POST", f"word-lists/{site.pk}/proposals/", words=["bien", None])
    assert api.error["details"] == {"fields": {"words": ["Ce champ ne peut être nul."]}}


def test_a_fault_of_the_site_has_the_shape_too_and_is_logged(api, monkeypatch, caplog):
    monkeypatch.setattr("games.freecell.actions.check_number", lambda number: 1 / 0)

    assert api.refusal("POST", NEW_GAME) == (500, "server_error")
    assert "ZeroDivisionError" in caplog.text
    assert "division" not in api.response.text


@pytest.mark.django_db(transaction=True)
def test_a_body_sent_in_chunks_is_read(api, address):
    connection = http.client.HTTPConnection(address)
    headers = api.headers | {"Content-Type": "application/json"}

    connection.request("POST", f"/api/v1/{NEW_GAME}", iter([b'{"deal_number"', b": 617}"]), headers)

    assert b'"deal_number":617' in connection.getresponse().read()
    connection.close()


@pytest.mark.usefixtures("german")
def test_messages_follow_the_players_language_then_the_requests(api):
    game = api.post(NEW_GAME)

    def message(accepted):
        path, body = f"games/{game['code']}/moves/", '{"number": 1, "command": "?"}'
        response = api.send("POST", path, body, headers={"Accept-Language": accepted})
        return response["Content-Language"], response.json()["error"]["message"]

    assert message("it") == ("fr", "Cette commande est illisible.")
    assert message("de") == ("de", "Unlesbar.")
    Player.objects.update(language="de")
    assert message("fr") == ("de", "Unlesbar.")


def test_pages_neither_skip_nor_repeat_while_the_list_grows(api, zoe):
    def pay(amount):
        ledger.post(zoe.pk, amount, Entry.Reason.ADJUSTMENT, f"{amount}")

    for amount in range(1, 5):
        pay(amount)
    link, amounts = "me/ledger/?limit=2", []

    while link:
        page = api.get(link)
        link, amounts = page["next"], amounts + [entry["amount"] for entry in page["results"]]
        pay(10 + len(amounts))

    assert amounts == [4, 3, 2, 1, 200]
    assert api.list(page["previous"], "amount") == [2, 1]


@pytest.mark.parametrize("cursor", ["p=abc", "p=%00", "o=-1", "r=x"])
def test_a_made_up_cursor_is_invalid(api, cursor):
    path = f"me/ledger/?cursor={base64.b64encode(cursor.encode()).decode()}"

    assert api.refusal("GET", path) == (400, "invalid")


def test_a_throttle_counts_by_player_and_says_how_long_to_wait(allow, clock, api, zoe, noel):
    allow(requests=2)
    api.get("me/")
    clock.set("12:00:20")
    api.get("me/")

    other_key = Api(zoe)
    assert other_key.refusal("GET", "me/") == (429, "throttled")
    assert other_key.response["Retry-After"] == "40"
    assert other_key.error["details"] == {"retry_after": 40}
    assert Api(noel).get("me/")
    clock.set("12:01")
    assert api.get("me/")


def test_new_games_have_a_throttle_of_their_own(allow, api):
    allow(new_games=1)
    game = api.post(NEW_GAME)

    assert api.refusal("POST", "chevalet/games/", turn_seconds=None) == (429, "throttled")
    assert api.move(game, "1a")


@pytest.mark.parametrize(("proxies", "statuses"), [(0, [200, 429, 429]), (1, [200, 200, 429])])
def test_visitors_are_counted_by_the_address_that_a_trusted_proxy_gives(
    allow, settings, clock, proxies, statuses
):
    schema()
    allow(visitors=1)
    settings.PROXY_COUNT = proxies
    chains = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")

    answers = [Api().send("GET", "", headers={"X-Forwarded-For": chain}) for chain in chains]

    assert [answer.status_code for answer in answers] == statuses


def test_the_api_goes_on_while_redis_is_down(api, monkeypatch):
    def fail(*args, **options):
        raise RedisIsDown

    monkeypatch.setattr("accounts.shared.rate_limits.cache.add", fail)

    assert api.get("me/")["name"] == "Zoé"


def test_the_schema_is_valid_and_describes_everything(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")

    undescribed = [
        f"{name}.{field}"
        for name, component in schema()["components"]["schemas"].items()
        for field, shape in component.get("properties", {}).items()
        if not shape.get("description")
    ]
    assert undescribed == []
    assert all(it["summary"] for path in schema()["paths"].values() for it in path.values())


def test_the_guide_lists_every_operation(settings):
    guide = (settings.BASE_DIR / "docs/developing/api.md").read_text()

    listed = {
        (method.lower(), f"/api/v1/{path}")
        for methods, path in re.findall(r"^\| `([A-Z, ]+) /(\S*)`", guide, re.MULTILINE)
        for method in methods.split(", ")
    }

    assert listed == {(verb, path) for path, verbs in schema()["paths"].items() for verb in verbs}


def codes_in(source):
    """Find `Refusal("code", …)`, and the `("code", _(…))` of a table of refusals."""
    for node in ast.walk(ast.parse(source.read_text())):
        match node:
            case ast.Call(func=ast.Name("Refusal"), args=[ast.Constant(code), *_]):
                yield code
            case ast.Tuple([ast.Constant(code), ast.Call()]) if source.name == "wording.py":
                yield code


# Where a key's requests lead. The rest of `accounts` serves the account's own pages.
REACHED = (
    *(
        "accounts/shared/rate_limits.py",
        "accounts/blocks.py",
        "accounts/ledger.py",
        "config/views/api.py",
    ),
    *("accounts/api/*.py", "accounts/profiles/*.py", "games/**/*.py", "championship/api/*.py"),
    *("championship/attempts.py", "championship/boards/__init__.py"),
    *("accounts/shared/outages.py", "config/middleware/busy.py"),
    *("championship/club/meetings.py", "championship/wall.py", "championship/bravos.py"),
    *("accounts/chat/*.py", "accounts/collection/*.py"),
)
NOT_IN_THE_API = {"signed_out", "key_name_taken", "too_many_keys", "default_list", "wrong_kind"}


def test_the_guide_lists_every_error_code_under_its_status(settings):
    sources = [path for pattern in REACHED for path in settings.BASE_DIR.glob(pattern)]
    codes = {code for source in sources for code in codes_in(source)}
    guide = (settings.BASE_DIR / "docs/developing/api.md").read_text()

    listed = {
        (int(status), code)
        for status, cell in re.findall(r"^\| (\d{3}) \| (.+?) \|", guide, re.MULTILINE)
        for code in re.findall(r"`(\w+)`", cell)
    }

    assert listed == {(status_of(code), code) for code in codes - NOT_IN_THE_API}
