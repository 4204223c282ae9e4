import json
from http.client import HTTPConnection

import pytest


@pytest.mark.parametrize(
    ("header", "sent"),
    [
        (("Content-Length", "101"), b""),
        (("Transfer-Encoding", "chunked"), b"65\r\n" + b"x" * 101 + b"\r\n"),
    ],
    ids=["announced", "chunked"],
)
def test_a_body_too_large_is_refused_before_its_end(address, settings, header, sent):
    settings.LARGEST_BODY = 100
    connection = HTTPConnection(address, timeout=20)
    connection.putrequest("POST", "/accounts/login/")
    connection.putheader(*header)
    connection.endheaders(sent)

    response = connection.getresponse()

    assert response.status == 413
    assert json.load(response)["error"]["code"] == "too_large"
