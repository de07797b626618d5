"""`/settings`."""

import pytest

from tests.support.club import private, text
from tests.support.running import load


async def test_the_defaults_are_explained(club):
    shown = private(await club.do("settings show", by=club.mira))
    assert "every 4 hours" in shown
    assert "91–98 ordinary, 99–100 Chaos" in shown
    assert "0.6 a day" in shown


@pytest.mark.parametrize(("typed", "meant"), [("1h30", "1 hour and 30 minutes"), ("1/2 hour", "30 minutes")])
async def test_server_settings_last_and_reach_every_game(club, typed, meant):
    await club.do("settings server", interval=typed, encounter=20, chaos=1)
    await club.restart()
    shown = text(await club.do("settings show", where=club.guild.create_text_channel("other")))
    assert f"every {meant}:" in shown
    assert "81–99 ordinary, 100 Chaos" in shown


@pytest.mark.parametrize("scope", ["server", "channel"])
@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"interval": "1h", "chaos": 30}, "chaos-above-encounter"),
        ({"interval": "90", "encounter": 50}, "duration-no-unit"),
        ({"interval": "8 days"}, "duration-range"),
        ({"distance": "1d6-3"}, "out-of-range"),
        ({"check_on": "7"}, "check-faces"),
        ({"check_on": "high"}, "check-faces"),
        ({"time_zone": "Europe/Lundon"}, "zone-unknown"),
    ],
)
async def test_a_bad_setting_names_its_cause_and_changes_nothing(club, scope, options, code):
    before = text(await club.do("settings show"))
    assert club.refused(await club.do(f"settings {scope}", **options)) == code
    assert text(await club.do("settings show")) == before


async def test_a_game_overrides_the_two_chances_as_a_pair_and_reset_drops_them(club):
    await club.do("settings channel", encounter=5)
    await club.do("settings server", encounter=50, chaos=40)
    assert "encounter 5%, chaos 2%" in text(await club.do("settings show"))
    assert "encounter 50%, chaos 40%" in text(await club.do("settings reset"))
    assert "encounter 10%, chaos 2%" in text(await club.do("settings reset", server=True))


async def test_one_house_rule_is_cleared_alone(club):
    await club.do("settings channel", surprise_on=4, distance="2d6x10", quiet_hours="22:00-08:00", time_zone="UTC")
    await club.do("settings reset", setting="distance")
    assert set(club.game().overrides) == {"surprise_on", "quiet_hours", "time_zone"}
    await club.do("settings reset", setting="time_zone")
    assert club.game().overrides == {"surprise_on": 4}


async def test_show_says_which_interval_the_watch_keeps(club):
    await club.do("watch start")
    assert "follows the `interval` setting" in text(await club.do("settings show"))
    await club.do("watch start", interval="1h")
    assert "keeps its own interval. A check every 1 hour" in text(await club.do("settings show"))


async def test_a_servers_surprise_setting_reaches_an_open_card(club):
    for player in (club.mira, club.tobin):
        await club.do("party join", by=player)
    await club.do("encounter", creature="an ogre")
    assert "Tobin" not in text(club.card)
    await club.do("settings server", surprise="each player")
    assert "Tobin" in text(club.card) or club.tobin.mention in text(club.card)


async def test_house_rules_are_played(club):
    await club.do("party join", by=club.mira, holding="torch")
    await club.do("settings server", surprise_on=4, surprised_distance="1d2x7 ft", drops=False)
    await club.meet("an ogre", 4, 2, 1, 1)
    assert "The party is surprised!" in text(club.card)
    assert "14 feet away" in text(club.card)
    assert "drop" not in text(club.card)


async def test_bx_is_one_choice(club):
    assert "1 on a d6, every 2 turns" in text(await club.do("settings channel", variant="B/X"))
    await club.do("scene", environment="hills")
    await club.meet("an ogre")
    assert "120 yards away" in text(club.card)
    club.dice(5, 5)
    await club.press("Talk")
    assert "is indifferent" in text(club.card)
    await club.end()
    await club.do("settings channel", distance="2d6x10 ft")
    await club.meet("an ogre")
    assert "60 feet away" in text(club.card)


@pytest.mark.parametrize("place", ["dungeon", "hills"])
async def test_a_bx_house_distance_never_puts_a_surprised_party_farther_off(club, place):
    await club.do("settings channel", variant="B/X", distance="1d2x10 feet")
    await club.do("scene", place=place)
    await club.do("encounter", creature="an ogre")
    club.dice(1, then=6)
    await club.press("Roll surprise")
    assert "The party is surprised!" in text(club.card)
    assert "20 feet away" in text(club.card)


@pytest.mark.parametrize(("face", "feet"), [(6, 80), (1, 30)])
async def test_one_setting_gives_dungeon_distances_outdoors(club, face, feet):
    await club.do("scene", place="plains")
    shown = text(await club.do("settings channel", distance="2d4x10 feet"))
    assert "2d4×10 feet (1d3×10 feet if surprised)" in shown
    await club.do("encounter", creature="an ogre")
    club.dice(face, then=6)
    await club.press("Roll surprise")
    assert f"{feet} feet away" in text(club.card)


async def test_bx_has_chaos_only_when_it_is_set_and_then_journeys_use_the_percentile_check(club):
    await club.do("scene", place="plains")
    await club.do("settings channel", variant="B/X")
    for command, chaos in (("check", False), ("check", True), ("travel", True)):
        if chaos:
            assert "91–98 ordinary, 99–100 Chaos" in text(await club.do("settings channel", chaos=2))
        load(club, d100=[99, 69])
        await club.do(command)
        assert club.game().encounter.chaos == chaos
        await club.end()
