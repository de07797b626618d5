"""`/scene`."""

import pytest

from rules.exploration.check import GAME_DAY, GAME_HOUR
from rules.exploration.scene import Going
from tests.support.club import private, text


async def test_the_scene_picks_the_table_the_routes_and_who_can_be_surprised(club):
    await club.do("scene", environment="forest", routes="up the track, across the ford", forewarned="the party")
    club.dice(then=2)
    await club.do("encounter", kind="ordinary")
    assert club.game().encounter.group.path[0].table == "Forest"
    await club.press("Roll surprise")
    assert "across the ford" in text(club.card).lower()
    assert "forewarned" in text(club.card)
    shown = private(await club.do("scene", level=4, noisy=True, strong=True))
    assert "Dungeon level 4–5" in shown
    assert "ahead or behind" in shown
    assert "is taken to show a light and is noisy" in shown
    assert "Adjust" in shown


async def test_a_thunderstorm_brings_the_thunderbird(club):
    await club.do("scene", thunderstorm=True)
    club.dice(69)
    await club.do("encounter", kind="chaos")
    assert club.game().encounter.group.creature.name == "thunderbird"


async def test_it_sets_the_place_the_going_and_the_clock_and_the_tracker_follows(club):
    await club.do("game")
    await club.do("scene", place="Plains", going="mounted", day=12, time="2:35pm")
    assert (club.game().scene.going, club.game().clock.minutes) == (Going.MOUNTED, 11 * GAME_DAY + 14 * GAME_HOUR + 30)
    assert "Day 12, 14:30** · riding" in text(club.tracker)
    await club.do("scene", time="midnight")
    assert "Day 12, 00:00** · camped" in text(club.tracker)
    await club.do("encounter", kind="ordinary")
    assert club.game().encounter.group.path[0].table == "Plains by night"
    await club.do("scene", place="dungeon level 12")
    assert (club.game().scene.terrain, club.game().scene.level) == ("dungeon", 12)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"place": "forset"}, "no-such-place"),
        ({"place": "sea", "environment": "town"}, "place-and-environment"),
        ({"place": "sea", "time": "7"}, "time-ambiguous"),
        ({"place": "sea", "routes": "a" * 51}, "too-many-routes"),
    ],
)
async def test_a_bad_option_changes_nothing(club, options, code):
    await club.do("referee add")
    before = club.game()
    assert club.refused(await club.do("scene", **options)) == code
    assert club.game() == before


async def test_own_places_are_suggested_only_to_referees(club):
    await club.do("place set", name="Fenmarch", terrain="swamp")
    for who, wanted in ((club.referee, True), (club.mira, False)):
        offered = await who.autocomplete(club.channel, "scene", "place", "fenm")
        assert ("Fenmarch" in [choice["value"] for choice in offered]) == wanted
