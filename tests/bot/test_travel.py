"""`/travel`: journeys, their weather, and losing the way."""

from random import Random

import pytest

from rules.dice import fair_die
from rules.exploration.check import GAME_DAY, GAME_HOUR
from rules.exploration.clock import DAWN, Light, TimerEnded, WentOut
from tests.support.club import labels, open_club, private, text
from tests.support.running import direct_messages, load, submit

DRIZZLE, THUNDERSTORM = 12, 20


async def test_a_hit_says_when_and_where_and_one_click_goes_on(club):
    await club.do("place set", name="Fenmarch", terrain="swamp")
    await club.do("scene", place="Fenmarch")
    load(club, d100=[*[5] * 27, 91, 50], d20=[DRIZZLE], d6=[6])
    await club.do("travel", days=14)
    assert "Day 5, night. Camped in Fenmarch, in drizzle." in text(club.card)
    await club.end()
    assert club.refused(await club.press("Travel on")) == "not-referee"
    await club.press("Travel on", by=club.referee)
    assert (club.game().clock.minutes, club.game().clock.journey) == (DAWN + 14 * GAME_DAY, 0)
    assert labels(club.card) == ["Referee"]
    assert club.posts()[-1].id == club.tracker.id


async def test_the_rest_of_a_journey_is_not_told_as_the_whole(club):
    await club.do("scene", place="plains")
    load(club, d100=[91, 5])
    await club.do("travel", days=2)
    await club.end()
    await club.press("Travel on", by=club.referee)
    assert "All quiet for a further 1 day and 20 hours" in text(club.tracker)


async def test_a_quiet_stretch_is_one_short_message_that_stays_when_the_tracker_moves(club):
    await club.do("scene", place="plains", going="mounted")
    load(club, d20=[1, DRIZZLE])
    before = len(club.posts())
    await club.do("travel", days=2)
    told = "All quiet for 2 days (72 miles), in fine weather and drizzle. The journey is over."
    assert len(club.posts()) == before + 1
    assert told in text(club.tracker)
    await club.do("travel")
    assert club.game().clock.minutes == DAWN + 3 * GAME_DAY
    assert "is over" not in text(club.tracker)
    assert [text(post) for post in club.saying(told)] == [f"-# {told}"]


async def test_the_referee_alone_hears_that_the_party_is_lost(club):
    await club.do("scene", place="forest")
    load(club, d6=[6, 1, 6])
    [told] = (await club.do("travel", days=3)).followups
    assert "day 2" in private(told)
    assert not direct_messages(club)

    await club.do("settings channel", open_table=True)
    load(club, d6=[1])
    assert not (await club.do("travel", by=club.mira)).followups
    [direct] = direct_messages(club)
    assert "day 4" in direct.content
    assert not club.saying("its way")
    assert "its way" not in await club.log(by=club.mira)
    assert (await club.log()).count("loses its way") == 2


async def test_lights_and_timers_run_down(club):
    await club.do("scene", place="road")
    await club.do("game")
    for light in Light:
        await club.mira.click(club.tracker, label=f"Light a {light}")
    await submit(club, await club.screen("Timer…"), name="bless")
    load(club)
    await club.do("travel", hours=2)
    assert club.game().news.news == (WentOut(Light.TORCH), TimerEnded("bless"))
    assert club.game().clock.lights == ((Light.LANTERN, 12),)


async def test_a_secret_journey_does_not_show_the_party_that_something_stopped_it(club):
    await club.do("scene", place="road")
    await club.do("game")
    await club.mira.click(club.tracker, label="Light a torch")
    load(club, d100=[5, 91, 50])
    draft = await club.do("travel", days=3, secret=True)
    assert draft.ephemeral
    assert not club.cards()
    public = text(club.tracker) + await club.log(by=club.mira)
    assert "torch goes out" in public
    for tell in ("to go", "quiet", "d100", "encounter"):
        assert tell not in public

    await club.referee.click(draft.response, label=labels(draft)[0])
    await club.end()
    await club.press("Travel on", by=club.referee)
    assert club.game().clock.minutes == DAWN + 3 * GAME_DAY


async def test_a_year_fits_the_tracker_and_the_log_and_longer_is_refused(club):
    await club.do("scene", place="desert")
    await club.do("settings channel", encounter=1, chaos=0)
    for too_long in ({"days": 367}, {"days": 366, "hours": 1}, {"hours": 2**53 - 1}):
        assert club.refused(await club.do("travel", **too_long)) == "journey-too-long"
    assert club.refused(await club.do("travel", days=0)) == "no-journey"
    logged = club.game().logged
    load(club, d20=list(range(1, 21)), d6=[1])
    [lost] = (await club.do("travel", days=366)).followups
    assert club.game().news.quiet == 366 * 6
    assert len(text(club.tracker)) < 400
    assert len(text(lost)) < 400
    assert club.game().logged - logged == 2


async def test_a_thunderstorm_in_the_weather_brings_the_thunderbird(club):
    await club.do("scene", place="hills")
    load(club, d20=[THUNDERSTORM], d100=[100, 69])
    await club.do("travel")
    assert "thunderstorm" in text(club.card)
    assert club.game().encounter.group.creature.name == "thunderbird"


async def cross(path, variant, pieces):
    """The encounters and the clock of a journey, with the bot restarted after each piece."""
    die, met = fair_die(Random(7).random), []
    async with open_club(path) as club:
        await club.do("settings channel", variant=variant)
        await club.do("scene", place="swamp")
        for hours in pieces:
            club.env.bot.games.die = die
            await club.do("travel", hours=hours)
            while encounter := club.game().playing:
                met.append((encounter.where, encounter.check, encounter.group.name))
                club.dice(then=1)
                await club.end()
                club.env.bot.games.die = die
                if club.game().clock.journey:
                    await club.do("travel")
            await club.restart()
        return met, club.game().clock


@pytest.mark.parametrize("variant", ["1974", "B/X"])
async def test_a_journey_cut_into_pieces_with_restarts_makes_the_same_checks(tmp_path, variant):
    met, clock = await cross(tmp_path / "whole.db", variant, [120])
    assert met
    assert clock.minutes == DAWN + 120 * GAME_HOUR
    assert await cross(tmp_path / "cut.db", variant, [1, 23, 7, 50, 39]) == (met, clock)
