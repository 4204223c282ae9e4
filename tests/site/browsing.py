"""Forms sent as a browser sends them: with their page's token, their origin and their referrer."""

import re
from copy import deepcopy
from urllib.parse import urlencode

from django.test import Client

from tests.playing import PASSWORD


class Browser(Client):
    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True, headers={"Accept": "text/html,*/*"})
        if player:
            self.force_login(player)

    def open(self, path):
        return Tab(self, path)

    def sign_in(self, name):
        self.open("/accounts/login/").send(login=name, password=PASSWORD)

    def sign_out(self):
        self.open("/").send("/accounts/logout/")

    def twin(self):
        """Return the same browser, whose answers this one never sees."""
        twin = Browser()
        twin.cookies = deepcopy(self.cookies)
        return twin


class Tab:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]

    def send(self, to=None, *, through=None, follow=True, headers=None, **fields):
        return (through or self.browser).post(
            to or self.path,
            urlencode({"csrfmiddlewaretoken": self.token, **fields}),
            "application/x-www-form-urlencoded",
            follow=follow,
            headers={
                "Origin": "http://testserver",
                "Referer": f"http://testserver{self.path}",
                **(headers or {}),
            },
        )

    def double_click(self, to=None, **fields):
        """The browser drops the first answer, cookies and all."""
        self.send(to, through=self.browser.twin(), follow=False, **fields)
        return self.send(to, **fields)


def path_of(page):
    assert page.status_code == 200
    return page.wsgi_request.get_full_path()
