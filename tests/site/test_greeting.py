"""What `serve` prints as it opens."""

import pytest

from config.management.commands.serve import Command
from config.runtime.addresses import addresses_of


@pytest.mark.parametrize(
    ("site_url", "shown"), [("", "http://localhost:8000"), ("http://club.example", None)]
)
def test_a_container_prints_no_address_of_its_own(settings, site_url, shown):
    settings.IN_CONTAINER, settings.SITE_URL = True, site_url

    addresses = addresses_of("0.0.0.0", 8000)

    assert addresses == [shown or site_url]
    greeting = Command().greeting(*addresses, setup_path="/setup/secret/")
    assert ("set VEILLEE_SITE_URL" in greeting) == (not site_url)
    assert f"{shown or site_url}/setup/secret/" in greeting


def test_the_image_says_that_it_is_a_container(settings):
    assert "VEILLEE_IN_CONTAINER=1" in (settings.BASE_DIR / "deploy" / "Dockerfile").read_text()
