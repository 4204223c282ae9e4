"""No address or form of the admin, however it was edited, ends in a server error."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType

from accounts.api.keys import create_key
from accounts.models import Invitation, Player
from championship.models import Round
from games.chevalet.lexicons.proposals import propose
from tests.playing import new_player

from .admin_urls import act, url
from .championship import score
from .signing import client_of

HUGE = "9" * 30
ODD = ["\0", "x", HUGE, "9999", "9999-12-31 23:59:59-12:00"]
ODDER = [
    *(
        "",
        "-1",
        "0",
        "1",
        "1.5",
        "²",
        "٣",
        "((",
        "99",
        "2999",
        "9" * 18,
        "1,2",
        "-.",
        "9.9",
        "é" * 300,
    ),
    *("0001-01-01", "2027-02-30", "2027-01-01 25:00", "2999-12-31T23:59+99:99", "http://["),
]
# These mean the same on every list, so they are tried on a few.
SAMPLES = (Invitation, Player, Round)
OTHER_NAMES = [
    *("q", "o", "p", "all", "e", "_facets", "_popup", "_to_field", "_changelist_filters"),
    *("id", "id__in", "note__regex", "round__id__exact", "round__id__isnull", "expires_at", "\0"),
]


@pytest.fixture
def model_admins(staff, site, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    create_key(zoe, "Robot"), propose(zoe, site, ["ZZZ"]), Invitation.objects.create()
    staff.raise_request_exception = False
    return list(admin.site._registry.items())


def filters_of(model_admin):
    names = [getattr(each, "parameter_name", each) for each in model_admin.list_filter]
    for name in names:
        yield from (name + end for end in ("", "__exact", "__gte", "__lt", "__isnull"))
    if dates := model_admin.date_hierarchy:
        yield from (f"{dates}__{end}" for end in ("year", "month", "day", "gte"))


def errors(answers):
    return [
        f"{it.wsgi_request.get_full_path()} {it.wsgi_request.POST.dict()} {it.exc_info[1]!r}"
        for it in answers
        if it.status_code >= 500
    ]


@pytest.mark.parametrize(
    ("values", "other_names"),
    [(["\0", "9999"], []), pytest.param(ODD + ODDER, OTHER_NAMES, marks=pytest.mark.full)],
)
def test_no_filter_breaks_a_list(staff, model_admins, values, other_names):
    answers = (
        staff.get(url(model, "changelist"), {name: value})
        for model, model_admin in model_admins
        for name in (*filters_of(model_admin), "q", *other_names * (model in SAMPLES))
        for value in values
    )

    assert errors(answers) == []


@pytest.mark.parametrize("values", [ODD[:3], pytest.param(ODD + ODDER, marks=pytest.mark.full)])
def test_no_ticked_row_breaks_an_action(staff, model_admins, values):
    answers = (
        staff.post(url(model, "changelist"), {"action": action, "_selected_action": value})
        for model, model_admin in model_admins
        for action in (*(model_admin.actions or ()), "delete_selected")
        for value in values
    )

    assert errors(answers) == []


@pytest.mark.full
def test_no_id_or_parameter_breaks_a_records_pages(staff, model_admins):
    def answers():
        for model, _ in model_admins:
            for value in filter(None, ODD + ODDER):
                for page in ("change", "history", "delete"):
                    yield staff.get(url(model, page, value))
        for model in (*SAMPLES, Group):
            for path in (url(model, "add"), url(model, "change", 1)):
                for name in (*OTHER_NAMES, "groups", "permissions"):
                    yield from (staff.get(path, {name: value}) for value in (*ODD, "//[", "id"))
        for value in filter(None, ODD + ODDER):
            yield staff.get(f"/admin/accounts/player/{value}/password/")
            yield staff.get(f"/admin/r/{value}/1/")
            yield staff.get(f"/admin/r/{ContentType.objects.get_for_model(Round).pk}/{value}/")
            names = {"app_label": "accounts", "model_name": "player", "field_name": "groups"}
            for name in (*names, "term", "page"):
                yield staff.get("/admin/autocomplete/", names | {name: value})

    assert errors(answers()) == []


@pytest.mark.full
def test_no_field_breaks_a_form(staff, model_admins, zoe):
    def answers():
        paths = [f"/admin/accounts/player/{zoe.pk}/password/"]
        for model, _ in model_admins:
            record = model.objects.order_by("pk").last()
            paths += [url(model, "add"), url(model, "change", record.pk if record else 1)]
        for path in paths:
            page = staff.get(path).text
            names = set(re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', page))
            usual = dict(re.findall(r'<input[^>]* name="([a-z]\w+)" value="([^"]*)"', page))
            for name in names - {"csrfmiddlewaretoken"} | {"_to_field", "_popup", "_saveasnew"}:
                for value in (*ODD, "", "01/01/0001", "31/12/9999"):
                    yield staff.post(path, usual | {name: value})
        asked = {"action": "adjust_balance", "_selected_action": zoe.pk, "reason": "Motif"}
        asked |= {"request_id": "0" * 32, "amount": 1}
        for name in (*asked, "index", "select_across"):
            for value in ODD + ODDER:
                yield staff.post(url(zoe, "changelist"), asked | {name: value})

    assert errors(answers()) == []


def test_a_refusal_names_the_value(staff, rounds):
    page = staff.get(url(Round, "changelist"), {"closes_at__year": 9999})

    assert (page.status_code, "closes_at__year" in page.text) == (400, True)


def test_a_forms_ticks_and_a_searchs_term_are_checked_too(staff, zoe):
    search = {"app_label": "accounts", "model_name": "player", "field_name": "groups"}

    pages = [
        staff.post(url(Group, "add"), {"name": "Arbitres", "permissions": HUGE}),
        staff.post(url(Player, "change", zoe.pk), {"groups": HUGE}),
        staff.get("/admin/autocomplete/", search | {"term": "\0"}),
    ]

    assert [page.context["name"] for page in pages] == ["permissions", "groups", "term"]


def test_an_action_on_rows_that_are_gone_says_so(staff):
    assert "plus dans cette liste" in act(staff, "suspend", Player(pk=999)).text


def test_a_volunteer_is_led_to_a_round_but_not_to_an_invitation(rounds):
    volunteer = new_player("Margot", is_staff=True)
    volunteer.groups.add(Group.objects.get())

    statuses = [
        client_of(volunteer)
        .get(f"/admin/r/{ContentType.objects.get_for_model(record).pk}/{record.pk}/")
        .status_code
        for record in (rounds["freecell"], Invitation.objects.create())
    ]

    assert statuses == [302, 404]
