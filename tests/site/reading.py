"""What a player reads on a page."""

import html

from django.test import Client
from django.utils.html import strip_tags


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def text_of(response):
    assert response.status_code == 200
    return " ".join(html.unescape(strip_tags(response.text)).split())


def read(player, path):
    return text_of(client_of(player).get(path, follow=True))


def press(player, path, **values):
    """Post a form, and return the page that it leads to."""
    return client_of(player).post(path, values, follow=True)
