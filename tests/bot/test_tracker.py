"""`/game`: the one standing message, and what must not be on it."""

import json

from tests.support.club import HOUR, MINUTE, labels, parts, private, text
from tests.support.running import load


async def test_anyone_brings_it_down_and_only_one_stands(club):
    await club.do("game", by=club.mira)
    first = club.tracker.id
    assert labels(club.tracker) == ["Next turn", "Referee", "Light a torch", "Light a lantern"]
    await club.do("game", by=club.tobin)
    assert [post.id for post in club.posts()] == [club.tracker.id] != [first]
    assert not club.game().referees


async def test_its_clock_is_never_stale_under_a_live_watch(club):
    club.dice(then=1)
    await club.do("watch start", pace="turns")
    await club.wait(10 * MINUTE + 5)
    await club.do("turn", count=4)
    assert "06:50** · turn 5" in text(club.tracker)
    await club.mira.click(club.tracker, label="Rest a turn")
    assert "07:00** · turn 6" in text(club.tracker)
    await club.mira.click(club.tracker, label="Light a torch")
    await club.wait(10 * MINUTE)
    assert "07:10** · turn 7" in text(club.tracker)
    assert "5 turns left" in text(club.tracker)


async def test_in_the_open_it_counts_turns_only_while_they_are_being_taken(club):
    club.dice(then=1)
    await club.do("scene", environment="road")
    await club.do("turn")
    assert "turn 1" in text(club.tracker)
    await club.do("travel", hours=4)
    assert "turn 1" not in text(club.tracker)


async def test_next_turn_is_the_referees_and_edits_it_in_place(club):
    await club.do("referee add")
    await club.do("game")
    first = club.tracker.id
    for label in ("Next turn", "Referee"):
        assert club.refused(await club.mira.click(club.tracker, label=label)) == "not-referee"
    club.dice(then=1)
    await club.referee.click(club.tracker, label="Next turn")
    assert (club.tracker.id, club.game().clock.turn) == (first, 1)


async def test_it_offers_no_way_on_during_an_encounter_and_comes_down_after_it(club):
    await club.do("game")
    club.dice(6, then=3)
    await club.referee.click(club.tracker, label="Next turn")
    assert "Next turn" not in labels(club.tracker)
    await club.end()
    await club.referee.click(club.tracker, label="Next turn")
    assert club.posts()[-1].id == club.tracker.id


async def test_a_watch_brings_it_down_when_it_has_been_left_behind(club):
    club.dice(5, 91, then=3)
    await club.do("watch start", interval="1h")
    await club.wait(2 * HOUR + 5)
    await club.end()
    assert club.tracker.id < club.card.id
    await club.wait(HOUR)
    assert club.posts()[-1].id == club.tracker.id


async def test_at_an_open_table_anyone_passes_time_or_calls_an_encounter_but_the_screen_stays_shut(club):
    assert "Notes stay the referee’s" in private(await club.do("settings channel", open_table=True))
    await club.do("scene", place="road")
    await club.do("game")
    load(club)
    await club.mira.click(club.tracker, label="Travel on")
    await club.mira.click(club.tracker, label="Next turn")
    assert club.refused(await club.mira.click(club.tracker, label="Referee")) == "not-referee"
    assert club.refused(await club.do("turn", by=club.mira, secret=True)) == "not-referee"
    await club.mira.click(club.tracker, label="Encounter")
    assert (club.game().starter, club.game().clock.turn) == (club.mira.id, 1)


async def test_changing_a_secret_leaves_no_mark_on_it(club):
    await club.do("referee add")
    await club.do("game")
    before, requests = json.dumps(parts(club.tracker)), len(club.sent())
    await club.do("scene", level=7, routes="the hidden stair", forewarned="the creatures", noisy=True, strong=True)
    await club.do("encounter", creature="a vampire", secret=True)
    club.dice(91, then=3)
    await club.do("check", secret=True)
    assert (json.dumps(parts(club.tracker)), len(club.sent())) == (before, requests)
    assert not club.tracker.edited_at


async def test_a_places_own_check_and_distance_reach_only_its_referee(club):
    await club.do("place set", name="Fen", terrain="swamp", check="37% every 7 hours", distance="3d7x10 yards")
    await club.do("scene", place="Fen")
    [aside] = (await club.do("watch start", pace="journey")).followups
    assert "37%" in private(aside)
    asked = ("watch status", "settings show")
    public = [text(post) for post in club.posts()] + [await club.log(by=club.mira)]
    public += [text(await club.do(command, by=club.mira)) for command in asked]
    for secret in ("37%", "7 hours", "3d7", "own check"):
        assert secret not in "\n".join(public)
    for command in asked:
        assert "37%" in private(await club.do(command))
