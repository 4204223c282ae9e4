import itertools
import os

import psycopg
import pytest
import redis
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from scripts.tools import CHROMIUM, POSTGRES, REDIS
from tests.playing import new_player

from .processes import Site

# Playwright keeps an event loop in this thread, though nothing here is asynchronous.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
TABLET_ON_ITS_SIDE = {**TABLET, "viewport": {"width": 1024, "height": 768}}
PHONE = {**TABLET, "viewport": {"width": 390, "height": 844}}

POLICY = "Content Security Policy"

numbers = itertools.count(1)


@pytest.fixture(scope="session")
def browser(require):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require(CHROMIUM))
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Open a separate browser. A script's error, or what the policy bars, fails the test."""
    contexts, faults = [], []

    def new_page(site, device=DESKTOP, **options):
        context = browser.new_context(base_url=site.url, locale="fr-FR", **device, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda it: it.url.startswith(site.url) or faults.append(it.url))
        context.on("console", lambda it: POLICY in it.text and faults.append(it.text))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def site(django_db_blocker):
    """One running site, whose database this process shares in order to set scenes."""
    with (
        django_db_blocker.unblock(),
        Site(settings.DATA_DIR, EMAIL_URL=f"filemail:///{settings.DATA_DIR}/mail") as site,
        pytest.MonkeyPatch.context() as patch,
    ):
        # Scenes are set before their pages open; the sockets are in the other process anyway.
        patch.setattr("accounts.shared.broadcast._send", lambda *event: None)
        site.serve()
        yield site


@pytest.fixture
def servers(require):
    """A new database on PostgreSQL, and a part of Redis that no other test has."""
    require(POSTGRES)
    require(REDIS)
    if "VEILLEE_TEST_DATABASE_URL" not in os.environ:
        pytest.skip("scripts/test starts the servers that this test needs")
    url = os.environ["VEILLEE_TEST_DATABASE_URL"]
    # Each process of the test run has its own.
    number = 1 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    redis_url = f"{os.environ['VEILLEE_TEST_REDIS_URL']}/{number}"
    redis.Redis.from_url(redis_url).flushdb()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE live_{number}")
        yield {
            "DATABASE_URL": f"{url.rpartition('/')[0]}/live_{number}",
            "REDIS_URL": redis_url,
        }
        connection.execute(f"DROP DATABASE live_{number} WITH (FORCE)")


@pytest.fixture
def zoe(site):
    return new_player(f"Zoé {next(numbers)}")


@pytest.fixture
def noel(site):
    return new_player(f"Noël {next(numbers)}")


@pytest.fixture
def visit(site, new_page):
    """Open a path or a game as a player."""

    def visit(player, target, device=DESKTOP, before=lambda page: None, **options):
        page, client = new_page(site, device, **options), Client()
        client.force_login(player)
        cookie = {"name": "sessionid", "value": client.session.session_key, "url": site.url}
        page.context.add_cookies([cookie])
        before(page)
        if isinstance(target, str):
            page.goto(target)
        else:
            page.goto(target.get_absolute_url())
            page.wait_for_selector("#game[data-connected]")
        return page

    return visit
