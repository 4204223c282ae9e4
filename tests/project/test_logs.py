import json
import logging
import sys

import pytest

from config.logs import JsonFormatter, TextFormatter, without_secrets


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("redis://:hunter2@cache:6379/0", "redis://:[hidden]@cache:6379/0"),
        ("postgres://zoe:hunter2@db/v", "postgres://zoe:[hidden]@db/v"),
        ("/accounts/password/reset/key/1-abc/", "/accounts/password/reset/key/[hidden]/"),
        ("/accounts/confirm-email/MQ:1t:x-y/", "/accounts/confirm-email/[hidden]/"),
        ("/accounts/invitation/abc/", "/accounts/invitation/[hidden]/"),
        ("/preferences/unsubscribe/1:abc/", "/preferences/unsubscribe/[hidden]/"),
        ("Authorization: Bearer abc", "Authorization: Bearer [hidden]"),
        (f"no key veillee_{'aB3d' * 10}", "no key veillee_[hidden]"),
        ("sessionid=abc; password1=x&next=/", "sessionid=[hidden]; password1=[hidden]&next=/"),
        ("refused <zoe.b@example.org>", "refused <[hidden]@example.org>"),
        ("Closed round 3 at http://127.0.0.1:8000/", "Closed round 3 at http://127.0.0.1:8000/"),
    ],
)
def test_secrets_are_hidden(text, logged):
    assert without_secrets(text) == logged


def test_what_a_visitor_sends_cannot_make_a_long_line():
    record = logging.makeLogRecord({"msg": "Forbidden: %s", "args": ("://:" * 16_000,)})
    record.levelname = "WARNING"

    assert len(JsonFormatter().format(record)) < 3000
    assert len(TextFormatter().format(record)) < 3000


def test_an_event_is_one_line_of_json_even_with_its_traceback(settings):
    try:
        raise ValueError(f"signed with {settings.SECRET_KEY}")
    except ValueError:
        record = logging.makeLogRecord(
            {"msg": "Zoé said %s", "args": ('"\nforged',), "exc_info": sys.exc_info()}
        )

    record.levelname = "ERROR"
    [line] = JsonFormatter().format(record).splitlines()

    event = json.loads(line)
    assert (event["level"], event["message"]) == ("error", 'Zoé said "\nforged')
    assert event["exception"].endswith("ValueError: signed with [hidden]")
    assert settings.SECRET_KEY not in TextFormatter().format(record)
