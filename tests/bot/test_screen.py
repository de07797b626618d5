"""The referee's screen: each of its buttons and forms."""

import pytest

from rules.exploration.check import GAME_DAY, Pace
from rules.exploration.clock import DAWN
from rules.exploration.scene import Forewarned, Going, Scene
from tests.support.club import HOUR, labels, parts, private, text
from tests.support.running import fields, load, submit


@pytest.fixture
async def club(club):
    await club.do("referee add")
    await club.do("game")
    return club


async def test_it_calls_an_encounter(club):
    screen = (await club.screen()).response
    assert screen.ephemeral
    await club.referee.click(screen, label="Encounter")
    assert "Roll surprise" in labels(club.card)
    assert club.refused(await club.referee.click(screen, label="Encounter")) == "encounter-open"
    assert not {"Encounter", "Travel…"} & set(labels(await club.screen()))


@pytest.mark.parametrize("form", ["Move…", "Scene…", "Rules…"])
async def test_a_form_sent_back_untouched_changes_nothing(club, form):
    await club.do("settings server", encounter=17, surprise="each player")
    await club.do("scene", place="hills", going="mounted", routes="the ford, the pass", forewarned="the party")
    before = club.game()
    await submit(club, await club.screen(form))
    assert (club.game().scene, club.game().clock, club.game().overrides) == (before.scene, before.clock, {})


async def test_it_moves_the_party_and_tells_a_places_name_only_if_asked(club):
    await submit(club, await club.screen("Move…"), built_in=["4"])
    assert club.game().scene == Scene(level=4)
    await submit(club, await club.screen("Move…"), built_in=["river"], going=["afloat"])
    assert (club.game().scene.terrain, club.game().scene.going) == ("river", Going.AFLOAT)

    preview = await club.paste("d2 | Encounter\n1-2 | 3 orcs", "Lair of the lich", confirm=False)
    await club.referee.click(preview.response, label=next(one for one in labels(preview) if "there" in one))
    await club.do("scene", place="town")
    form = await club.screen("Move…")
    own = [fields(form)["own"]["options"][0]["value"]]
    assert club.refused(await submit(club, form, own=own, built_in=["sea"])) == "place-and-environment"
    await submit(club, await club.screen("Move…"), own=own)
    assert club.game().scene.place == int(own[0])
    assert "lich" not in text(club.tracker) + await club.log(by=club.mira) + text(
        await club.do("settings show", by=club.mira)
    )
    await submit(club, await club.screen("Move…"), own=own, named=["named"])
    assert "lich" in text(club.tracker)


async def test_it_travels(club):
    await club.do("scene", place="forest")
    load(club, d6=[1])
    result = await submit(club, await club.screen("Travel…"), minutes=[str(14 * GAME_DAY)])
    assert club.game().clock.minutes == DAWN + 14 * GAME_DAY
    assert result.response.id == club.tracker.id
    assert "loses its way" in private(result.followups[0])


async def test_it_sets_the_scene(club):
    await club.mira.click(club.tracker, label="Light a torch")
    ticks = ["noisy", "strong", "thunderstorm"]
    await submit(club, await club.screen("Scene…"), conditions=ticks, forewarned=["both"], time=["0"], routes="a, b")
    wanted = Scene(
        routes=("a", "b"), light=False, noisy=True, thunderstorm=True, forewarned=Forewarned.BOTH, strong=True
    )
    assert (club.game().scene, club.game().clock.minutes, club.game().clock.lights) == (wanted, 1440, ())


async def test_timers_run_down_and_one_of_two_with_the_same_name_can_be_ended(club):
    for turns in ("6", "2", "3"):
        await submit(club, await club.screen("Timer…"), name="bless", turns=[turns])
    screen = await club.screen()
    [menu] = [part for part in parts(screen) if "options" in part]
    club.dice(then=1)
    await club.do("turn", count=2)
    assert "Bless runs out" in text(club.tracker)
    await club.choose(screen, "end-timer", menu["options"][1]["value"])
    assert club.game().clock.timers == (("bless", 4), ("bless", 1))
    await club.choose(screen, "end-timer", menu["options"][0]["value"])
    assert club.game().clock.timers == (("bless", 1),)
    assert "Bless: 1 turn left" in text(club.tracker)


async def test_the_most_timers_and_lights_fit_the_tracker(club):
    screen = (await club.screen()).response
    for number in range(11):
        form = await club.referee.click(screen, label="Timer…")
        added = await submit(club, form, name=f"{number}".ljust(40, "*"), turns=["1008"])
        lit = await club.mira.click(club.tracker, label="Light a lantern")
    assert club.refused(lit) == "too-many-lights"
    assert club.refused(added) == "too-many-timers"
    assert len(text(club.tracker)) < 2000


async def test_it_starts_pauses_resumes_and_stops_the_watch(club):
    await submit(club, await club.screen("Watch…"), interval=[str(HOUR)], role=[club.party], misses=["each"])
    watch = club.game().watch
    assert (watch.pace, watch.interval, watch.role, watch.misses) == (Pace.TURNS, HOUR, club.party.id, "each")
    await club.screen("Pause the watch")
    assert "paused" in text(club.tracker)
    await club.screen("Resume the watch")
    assert not club.game().watch.paused

    form = await club.screen("Watch…")
    assert [int(role["id"]) for role in fields(form)["role"]["default_values"]] == [club.party.id]
    await submit(club, form, pace=["journey"], interval=["usual"])
    watch = club.game().watch
    assert (watch.pace, watch.interval, watch.role, watch.misses) == (Pace.JOURNEY, 0, 0, "each")
    stale = (await club.screen()).response
    await club.screen("Stop the watch")
    assert not club.game().watch
    assert club.refused(await club.referee.click(stale, label="Pause the watch")) == "no-watch"


async def test_it_chooses_the_rules_and_chances(club):
    result = await submit(club, await club.screen("Rules…"), variant=["5e"], chaos=["1"], ways=["open_table"])
    assert "Notes stay the referee’s" in text(result)
    wanted = {"variant": "5e", "open_table": True, "chances": {"encounter": 15, "chaos": 1}}
    assert club.game().overrides == wanted
    too_much = await submit(club, await club.screen("Rules…"), ways=[], chaos=["50"])
    assert (club.refused(too_much), club.game().overrides) == ("chaos-above-encounter", wanted)
    await submit(club, await club.screen("Rules…"), encounter=["usual"], chaos=["usual"])
    assert club.game().overrides["chances"] is None


async def test_it_lists_the_referees_own_games_a_page_at_a_time(club):
    mine = [club.channel, *(club.guild.create_text_channel(f"game-{number}") for number in range(10))]
    for channel in mine[1:]:
        await club.do("scene", where=channel)
    theirs = club.guild.create_text_channel("theirs")
    await club.do("scene", where=theirs, by=club.member("Odo", club.managers))
    screen = await club.screen("My games")
    shown = text(screen)
    await club.referee.click(screen.response, label="Next")
    shown += text(screen)
    assert [shown.count(channel.mention) for channel in (*mine, theirs)] == [1] * 11 + [0]
    await club.referee.click(screen.response, label="Back")
    assert "Rules…" in labels(screen)


async def test_a_screen_left_open_is_of_no_use_to_a_former_referee(club):
    form, screen = await club.screen("Timer…"), (await club.screen()).response
    await club.do("referee add", member=club.mira)
    await club.do("referee remove", member=club.referee, by=club.mira)
    assert club.refused(await submit(club, form, name="bless")) == "not-referee"
    for label in labels(screen):
        assert club.refused(await club.referee.click(screen, label=label)) == "not-referee"


async def test_the_scene_form_leaves_alone_a_light_that_was_lit_while_it_was_open(club):
    await club.do("scene", place="forest")
    form = await club.screen("Scene…")
    await club.mira.click(club.tracker, label="Light a lantern")
    await submit(club, form)
    assert len(club.game().clock.lights) == 1
    assert club.game().scene.light is None


async def test_going_underground_ends_a_journey(club):
    await club.do("scene", place="forest")
    load(club, d100=[95])
    await club.do("travel", days=14)
    await club.end()
    await club.do("scene", place="hills")
    assert club.game().clock.journey
    await club.do("scene", place="dungeon level 1")
    assert not club.game().clock.journey
    assert "Travel on" not in labels(club.tracker)
