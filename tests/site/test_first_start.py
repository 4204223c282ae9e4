"""A start that was killed after its last migration is finished by the next."""

import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType

from config import volunteers
from config.runtime.preparing import prepare_database


def rights():
    names = ("content_type__app_label", "codename")
    granted = Permission.objects.filter(group__name=volunteers.NAME)
    return set(Permission.objects.values_list(*names)), set(granted.values_list(*names))


def start():
    said = []
    prepare_database(said.append)
    return said


def before_the_signal():
    Group.objects.all().delete()
    ContentType.objects.all().delete()


def while_filling_the_group():
    Group.objects.get().permissions.clear()
    Permission.objects.exclude(content_type__app_label__in=volunteers.VIEWED_APPS).delete()


def before_the_last_app():
    Permission.objects.filter(content_type__app_label="mfa").delete()


@pytest.fixture(autouse=True)
def fresh_content_types():
    yield
    ContentType.objects.clear_cache()


@pytest.mark.parametrize("kill", [before_the_signal, while_filling_the_group, before_the_last_app])
def test_the_next_start_makes_the_permissions_and_the_group(kill):
    whole = rights()
    kill()
    ContentType.objects.clear_cache()
    assert rights() != whole

    start()

    assert rights() == whole


def test_a_whole_site_is_not_migrated_and_a_group_that_its_owner_emptied_stays_so():
    Group.objects.get().permissions.clear()
    assert start() == []

    before_the_last_app()
    start()

    assert not Group.objects.get().permissions.exists()


def upgrade_that_brings(codename):
    Permission.objects.filter(codename=codename).delete()
    start()
    return Group.objects.get().permissions.filter(codename=codename).exists()


def test_an_upgrade_gives_the_group_what_a_new_site_would():
    whole = rights()

    assert upgrade_that_brings("view_outgoingemail")
    assert not upgrade_that_brings("review_flaggedtext")
    assert rights() == whole


def test_an_upgrade_leaves_alone_a_group_that_its_owner_has_narrowed():
    group, withdrawn = Group.objects.get(), Permission.objects.get(codename="view_player")
    group.permissions.remove(withdrawn)

    assert not upgrade_that_brings("view_outgoingemail")
    assert not group.permissions.contains(withdrawn)
