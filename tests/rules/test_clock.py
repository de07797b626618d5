"""Turns, lights, timers, rest, and day and night."""

import pytest
from msgspec.structs import replace

from rules.exploration import journey
from rules.exploration.check import GAME_DAY, GAME_HOUR, TURN
from rules.exploration.clock import (
    Clock,
    Darkness,
    Light,
    RestDue,
    Rested,
    TimerEnded,
    Weather,
    WentOut,
    add_timer,
    day_of,
    kindle,
    set_time,
)
from rules.exploration.scene import Scene
from rules.rolling.plays import Sky
from tests.rules.kit import LIT, at, loaded, refused, wandering

NIGHT = Clock(minutes=20 * GAME_HOUR)


def after(situation, turns, **how):
    return journey.end_turns(situation, turns, wandering(loaded()), **how)


def news_by_turn(situation, turns):
    heard = {}
    for _ in range(turns):
        passage = after(situation, 1)
        situation, heard[passage.stretch.turn] = passage.situation, passage.stretch.news
    return {turn: news for turn, news in heard.items() if news}


def test_a_torch_lasts_an_hour_and_a_lantern_four():
    assert TURN == 10
    assert news_by_turn(LIT.kindled(Light.TORCH).kindled(Light.LANTERN), 30) == {
        5: (RestDue(),),
        6: (WentOut(Light.TORCH),),
        24: (WentOut(Light.LANTERN), Darkness()),
    }


def test_one_turn_in_six_is_a_rest_and_unlit_lights_are_not_counted():
    rested = after(at(clock=Clock(turn=5, unrested=5)), 1, resting=True)
    assert rested.stretch.news == (Rested(),)
    assert news_by_turn(rested.situation, 30) == {11: (RestDue(),)}
    assert after(LIT, 30).situation.lit


def test_turns_stop_at_a_hit_and_rest_still_falls_due():
    passage = journey.end_turns(LIT, 9, wandering(loaded(1, 1, 1, 1, 6)))
    clock = passage.situation.clock
    assert (clock.turn, clock.minutes, clock.rest_due) == (5, 6 * GAME_HOUR + 50, True)


def test_a_timer_ends_on_its_turn():
    assert news_by_turn(at(clock=add_timer(Clock(), "bless", 3)), 4) == {3: (TimerEnded("bless"),)}


def test_ten_lights_and_ten_timers_at_most():
    clock = Clock()
    for _ in range(10):
        clock = add_timer(kindle(clock, Light.TORCH), "bless", 6)
    assert clock.lit == 10
    with refused("too-many-lights"):
        kindle(clock, Light.TORCH)
    with refused("too-many-timers"):
        add_timer(clock, "bless", 6)


@pytest.mark.parametrize(
    ("situation", "lit", "dark"),
    [
        (LIT, False, True),
        (at("forest"), False, False),
        (at("forest", clock=NIGHT), True, False),
        (at("forest", clock=NIGHT, light=False), False, True),
        (at("town", clock=NIGHT), False, True),
    ],
)
def test_what_is_left_when_the_last_torch_goes_out(situation, lit, dark):
    burning = situation.kindled(Light.TORCH)
    assert burning.lit
    passage = after(burning, 6)
    assert (passage.situation.lit, Darkness() in passage.stretch.news) == (lit, dark)


def test_a_party_that_shows_no_light_has_put_out_its_torch():
    burning = LIT.kindled(Light.TORCH)
    assert (burning.with_light(False).lit, burning.with_light(False).clock.lights) == (False, ())
    assert burning.with_light(True).clock == burning.clock


@pytest.mark.parametrize(("minutes", "night"), [(350, True), (360, False), (1070, False), (1080, True), (0, True)])
def test_day_is_from_six_to_six_and_by_night_the_party_camps_with_a_fire(minutes, night):
    situation = at("forest", clock=Clock(minutes=3 * GAME_DAY + minutes))
    assert situation.night == situation.whereabouts.camped == situation.lit == night
    assert not at("town", clock=situation.clock).camped


def test_the_clock_starts_on_day_one_at_six_and_can_be_set():
    assert (day_of(Clock().minutes), Clock().minutes, day_of(GAME_DAY - 1), day_of(GAME_DAY)) == (
        1,
        6 * GAME_HOUR,
        1,
        2,
    )
    assert set_time(Clock(), 3, None).minutes == 2 * GAME_DAY + 6 * GAME_HOUR
    assert set_time(Clock(minutes=GAME_DAY + 60), None, 0).minutes == GAME_DAY
    assert set_time(Clock(), 1, 619).minutes == 610


def test_the_referee_s_word_on_a_storm_beats_the_weather():
    stormy = at("hills", clock=Clock(weather=Weather(6 * GAME_HOUR, "a thunderstorm", Sky.THUNDERSTORM)))
    foggy = at("hills", clock=Clock(weather=Weather(6 * GAME_HOUR, "fog", Sky.FOG)))
    assert (stormy.with_thunderstorm(False).sky, stormy.with_thunderstorm(False).whereabouts.weather) == (None, "")
    assert (foggy.with_thunderstorm(True).sky, foggy.with_thunderstorm(True).whereabouts.weather) == (stormy.sky, "")
    assert foggy.with_thunderstorm(False) == foggy
    assert (
        at(clock=stormy.clock).sky
        is at("hills", clock=replace(stormy.clock, minutes=GAME_DAY + 6 * GAME_HOUR)).sky
        is None
    )


def test_routes_and_light_are_left_behind_with_the_place_but_not_with_a_level():
    scene = Scene(level=2, routes=("up",), light=False, noisy=True)
    assert scene.moved("dungeon", level=3) == replace(scene, level=3)
    assert scene.moved("forest") == Scene("forest", level=2, noisy=True)
    assert scene.moved("dungeon", place=7) == Scene(level=2, place=7, noisy=True)


def test_players_know_a_place_s_name_only_once_the_referee_has_typed_it():
    own = replace(LIT.place, name="Lich’s tomb", own=True)
    assert replace(LIT, place=own).whereabouts.name == at(named=True).whereabouts.name == ""
    assert replace(LIT, place=replace(own, named=True)).whereabouts.name == own.name
    assert replace(at(named=True), place=own).whereabouts.name == own.name
