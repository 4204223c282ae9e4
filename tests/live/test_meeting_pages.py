"""A meeting's desk in two tabs, and its screen in the hall."""

import pytest
from playwright.sync_api import expect

from championship.club import meetings, rounds
from tests.playing import new_player

from .conftest import numbers
from .hands import press

CUT = """parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1)
    .map(part => part.textContent)"""


@pytest.fixture
def meeting(site):
    number = next(numbers)
    host = new_player(f"Animatrice {number}", is_staff=True, is_superuser=True)
    meeting = meetings.open_meeting(host, kind="rounds")
    meeting.attendees.all().delete()
    for name in ("Marguerite", "Barthélemy", "Anastasie"):
        player = new_player(f"{name} Du Pré {number}")
        meetings.set_presence(meeting, player, is_here=True, is_on_paper=True)
    yield meeting
    # Or the day's next meeting would begin with these players.
    meetings.close(meeting, host)
    meeting.delete()


def test_a_second_tab_leaves_the_terms_that_the_first_chose(visit, meeting):
    first, second = (visit(meeting.host, f"/desk/meetings/{meeting.pk}/") for _ in range(2))
    first.get_by_label("Temps").select_option("20+0")
    first.get_by_label("Table stricte").check()
    press(first, "Apparier la ronde 1")

    second.get_by_label("Rondes prévues").fill("5")
    press(second, "Commencer la ronde 1")

    expect(second.locator("#round-1")).to_contain_text("sur un vrai plateau")
    meeting.refresh_from_db()
    assert (meeting.game_clock, meeting.is_strict, meeting.rounds_planned) == ("20+0", True, 5)


def test_the_halls_screen_cuts_no_name_of_a_small_meeting(visit, meeting):
    rounds.start_round(meeting, rounds.propose_round(meeting).pk)
    hall = visit(meeting.host, f"/desk/meetings/{meeting.pk}/hall/")

    hall.wait_for_selector("#boards[style]")

    expect(hall.locator("tbody th")).to_have_count(3)
    assert hall.locator("#boards :is(section, tbody th)").evaluate_all(CUT) == []
