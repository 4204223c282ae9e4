"""A program with a key. Each answer that it gets is checked against the published schema."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from accounts.api.keys import create_key

ROOT = "/api/v1/"


@cache
def schema():
    return Client().get(f"{ROOT}schema/").json()


def check(data, shape):
    Draft202012Validator({**shape, "components": schema()["components"]}).validate(data)


def check_component(data, name):
    check(data, {"$ref": f"#/components/schemas/{name}"})
    return data


def check_answer(method, path, response):
    if response.status_code >= 400:
        check_component(response.json(), "Failure")
        return
    (operations,) = (
        operations
        for template, operations in schema()["paths"].items()
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path.partition("?")[0])
    )
    documented = operations[method.lower()]["responses"][str(response.status_code)]
    if "application/json" in documented.get("content", {}):
        check(response.json(), documented["content"]["application/json"]["schema"])


class Api:
    def __init__(self, player=None, *, may_compete=False):
        self.headers = {}
        if player:
            self.secret = create_key(player, f"Essai {player.api_keys.count()}")
            self.headers = {"Authorization": f"Bearer {self.secret}"}
            self.key = player.api_keys.latest("pk")
            self.key.may_compete = may_compete
            self.key.save()

    def send(self, method, path, body="", content_type="application/json", **options):
        path = ROOT + path.rpartition(ROOT)[2]
        options["headers"] = self.headers | options.get("headers", {})
        self.response = Client().generic(method, path, body, content_type, **options)
        check_answer(method, path, self.response)
        return self.response

    def call(self, method, path, **values):
        response = self.send(method, path, json.dumps(values) if values else "")
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def list(self, path, field):
        return [row[field] for row in self.get(path)["results"]]

    def post(self, path, **values):
        return self.call("POST", path, **values)

    def move(self, game, command):
        number = game["move_count"] + 1
        return self.post(f"games/{game['code']}/moves/", number=number, command=command)

    def refusal(self, method, path, **values):
        """Return an error's status and code, and keep the whole of it."""
        response = self.send(method, path, json.dumps(values) if values else "")
        assert response.status_code >= 400, response.text
        self.error = response.json()["error"]
        return response.status_code, self.error["code"]
