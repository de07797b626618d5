"""From `/encounter` to each ending, on the card."""

import pytest

from bot.text.story import ENDINGS
from rules.encounter import events
from rules.encounter.events import Ending
from rules.ruleset import Reaction
from tests.support.club import HOUR, labels, private, text


async def test_a_new_server_plays_with_one_command_and_one_click(club):
    result = await club.do("encounter")
    assert not result.ephemeral
    assert text(club.card) == "### Something is near…\nThe party’s move: any player can roll."
    assert labels(club.card) == ["Roll surprise", "Referee"]
    await club.press("Roll surprise")
    assert "feet away" in text(club.card)
    assert len(club.cards()) == 1
    assert any(f"{club.referee.mention} is now the referee" in text(post) for post in club.posts())


async def test_the_sighting_is_told_in_order(club):
    await club.do("party join", by=club.mira, holding="sword, her torch")
    await club.meet("3 wolves", 2, 3, 2, 25, 2)
    card = text(club.card)
    told = ["The party is surprised!", "Mira drops her torch.", "Behind, 30 feet away:", "### 3 wolves", "close to 10"]
    assert [card.index(part) for part in told] == sorted(card.index(part) for part in told)
    assert "Mira’s surprise d6: 2" in card
    assert "Mira’s grip d100: 24" in card
    assert "holding sword" in text(await club.do("party show"))
    assert "torch" not in text(await club.do("party show"))


async def test_buttons_work_after_a_restart(club):
    await club.do("encounter", creature="3 wolves")
    await club.restart()
    await club.press("Roll surprise")
    assert "3 wolves" in text(club.card)


async def test_a_thread_is_a_game_of_its_own(club):
    thread = await club.thread()
    await club.do("encounter", where=thread, creature="an ogre")
    await club.mira.click(club.cards(thread)[0], label="Roll surprise")
    assert "An ogre" in text(club.cards(thread)[0])
    assert not club.cards()


@pytest.mark.parametrize(
    ("buttons", "ending"),
    [
        (["Stay and talk", "End the talk"], Ending.CONVERSATION),
        (["Trade", "End the trade"], Ending.TRADE),
        (["Strike a deal", "Seal the deal"], Ending.AGREEMENT),
        (["Part ways"], Ending.PARTING),
    ],
)
async def test_friendly_endings_stay_open_until_they_are_recorded(club, buttons, ending):
    await club.meet("2 goblins")
    club.dice(3, 4, 5, 4)
    await club.press("Talk", by=club.tobin)
    assert club.told(events.Reacted) == [events.Reacted(7, Reaction.UNCERTAIN)]
    assert text(club.card).endswith("The party’s move.\n-# Pressed by Tobin · reaction 2d6: 7")
    await club.press("Make an offer")
    for button in buttons[:-1]:
        await club.press(button)
        assert club.game().playing
        assert "out at the table" in text(club.card)
    await club.press(buttons[-1])
    assert club.told(events.Ended) == [events.Ended(ending)]
    assert labels(club.card) == ["Next turn", "Referee"]
    assert f"It ends in {ENDINGS[ending]}." in text(club.card)
    assert f"It ends in {ENDINGS[ending]}." in await club.log(by=club.tobin)


async def test_a_fight_stays_open_until_the_referee_ends_it(club):
    await club.meet("an ogre")
    await club.press("Fight")
    assert "out at the table" in text(club.card)
    assert club.refused(await club.press("End the fight")) == "not-referee"
    assert club.refused(await club.do("turn")) == "encounter-open"
    await club.press("End the fight", by=club.referee)
    assert club.told(events.Ended) == [events.Ended(Ending.COMBAT)]


async def test_a_fight_that_lapses_ends_in_combat(club):
    await club.do("settings channel", lapse="2h")
    await club.do("watch start", interval="1h")
    await club.meet("an ogre")
    await club.press("Fight")
    await club.wait(2 * HOUR + 5)
    assert club.told(events.Ended) == [events.Ended(Ending.COMBAT, lapsed=True)]


async def test_the_civil_accost_and_challenge_but_do_not_attack(club):
    await club.do("scene", environment="town")
    await club.meet("tax collector", 1, 6)
    assert club.told(events.Accosted)
    assert not club.told(events.Attacked | events.Initiative)
    club.dice(1, 1)
    await club.press("Talk")
    assert club.told(events.Challenged)
    assert labels(club.card)[:3] == ["Make an offer", "Come to terms", "Fight"]


async def test_a_change_of_the_servers_settings_reaches_an_open_card(club):
    await club.do("party join", by=club.mira)
    await club.do("encounter", creature="an ogre")
    await club.do("settings server", surprise="each player")
    await club.wait(1)
    assert "Still to roll: Mira" in text(club.card)


async def test_there_is_no_running_at_twenty_feet_and_the_card_says_why(club):
    await club.meet("2 goblins", 1, 2)
    assert "surprised within 20 feet" in text(club.card)
    assert "Flee" not in labels(club.card)


async def test_a_party_with_surprise_can_slip_away(club):
    await club.do("scene", environment="forest")
    await club.meet("an ogre", 5, 1)
    assert labels(club.card) == ["Strike first", "Slip away", "Show ourselves", "Referee"]
    await club.press("Slip away")
    assert "slips away unseen" in text(club.card)


async def test_a_chase_shows_the_gap_against_the_line(club):
    await club.do("party join", by=club.mira, move=120)
    await club.meet("3 snarks", 6, 1, 2)
    await club.press("Flee")
    assert "🐾 `━━━` 🏃 `······┃`" in text(club.card)
    club.dice(11, 2)
    await club.press("Drop food", "Turn a corner")
    assert "**60 feet ahead** in round 2" in text(club.card)
    assert "Drop food" not in labels(club.card)
    await club.press("Run")
    assert "**90 feet ahead**" in text(club.card)
    await club.press("Run")
    assert "The gap opens to 120 feet, and the party is away!" in text(club.card)


async def test_with_no_roster_each_player_rolls_their_own_drop_once(club):
    await club.meet("2 goblins", 1)
    club.dice(25, 26)
    await club.press("Roll my drop")
    await club.press("Roll my drop", by=club.tobin)
    assert "Mira drops something they are holding. Tobin drops nothing." in text(club.card)
    assert club.refused(await club.press("Roll my drop")) == "already-rolled"


async def test_each_player_rolls_their_own_surprise(club):
    await club.do("settings channel", surprise="each player")
    await club.do("party join", by=club.mira)
    await club.do("party join", by=club.tobin)
    await club.meet("2 goblins", 2)
    assert "Still to roll: Tobin" in text(club.card)
    assert "goblin" not in text(club.card)
    assert club.refused(await club.press("Roll surprise")) == "already-rolled"
    assert club.refused(await club.press("Roll surprise", by=club.member("Onlooker"))) == "no-character"
    assert "goblins" in private(await club.do("surprise", by=club.tobin))
    assert "The party is surprised!" in text(club.card)
    assert "1 of 2 surprised" in text(club.card)


async def test_a_player_leaving_does_not_strand_the_others(club):
    await club.do("settings channel", surprise="each player")
    for player in (club.mira, club.tobin):
        await club.do("party join", by=player)
    await club.meet("2 goblins")
    await club.do("party leave", by=club.tobin)
    assert "Still to roll" not in text(club.card)
    assert "2 goblins" in text(club.card)


async def test_surprise_with_nothing_open_is_a_plain_roll(club):
    await club.do("party join", by=club.mira, holding="lantern")
    club.dice(1, 1, 1)
    result = await club.do("surprise", by=club.mira)
    assert not result.ephemeral
    assert "Mira is surprised. Mira drops the lantern. Whoever is surprised loses a round." in text(result)
    assert "lantern" not in text(await club.do("party show"))


async def test_encounter_again_brings_the_one_card_down(club):
    await club.meet("an ogre")
    for member in (club.referee, club.mira):
        old = club.card
        await club.do("encounter", by=member)
        assert len(club.cards()) == 1
        assert club.card.id != old.id
        assert text(club.card) == text(old)


async def test_a_stale_click_rolls_nothing_and_is_answered_privately(club):
    await club.do("encounter", creature="an ogre")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    await club.press("Roll surprise")
    assert "Roll surprise" in labels(club.card)
    unrolled = club.dice(6, 6, 6)
    assert club.refused(await club.press("Roll surprise", by=club.tobin)) == "moved-on"
    assert unrolled == [6, 6, 6]
    assert "An ogre" in text(club.card)


async def test_a_click_whose_reply_failed_still_reaches_the_card(club):
    await club.do("encounter", creature="an ogre")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.press("Roll surprise")
    assert "An ogre" in text(club.card)


async def test_a_card_whose_reply_failed_is_posted_by_the_outbox(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await club.do("encounter")
    assert not club.cards()
    await club.wait(20)
    assert len(club.cards()) == 1


async def test_a_place_is_simply_revealed(club):
    await club.meet("a temple in Chaos")
    assert "surprised" not in text(club.card)
    assert labels(club.card) == ["Move on", "Next turn", "Referee"]
    assert club.refused(await club.press("Next turn")) == "not-referee"
    assert club.game().playing
    club.dice(then=1)
    await club.press("Next turn", by=club.referee)
    await club.wait(5)
    assert (club.game().playing, club.game().clock.turn, labels(club.card)) == (None, 1, ["Referee"])
    assert "The party goes on its way." in text(club.card) and "parting" not in text(club.card)


async def test_several_groups_are_met_in_turn(club):
    club.dice(100, 1, 75, 75, then=3)
    await club.do("encounter", kind="chaos")
    assert "2. a temple in Chaos" in text(await club.panel())
    await club.press("Roll surprise")
    assert labels(club.card) == ["Move on", "Next turn", "Referee"]
    await club.press("Move on")
    assert "Before this: a temple in Chaos. The party goes on its way.\n" in text(club.card)
    assert "Something else is near" in text(club.card)
    await club.press("Roll surprise", "Move on")
    assert not club.game().playing
    assert "1d100" not in text(club.card)
    assert (await club.log()).count("1d100 (75)") == 2


@pytest.mark.parametrize("onward", ["Next turn", "Travel on"])
async def test_an_events_buttons_do_not_tell_that_another_group_follows(club, onward):
    await club.do("scene", environment="forest")
    club.dice(100, 1, 75, 75, then=3)
    await club.do("encounter", kind="chaos")
    await club.press("Roll surprise")
    first, began = club.card.id, club.game().clock
    assert labels(club.card) == ["Move on", "Travel on", "Next turn", "Referee"]
    await club.press(onward, by=club.referee)
    assert "Something else is near" in text(club.card)
    assert (club.card.id, club.game().clock) == (first, began)
    await club.press("Roll surprise")
    assert labels(club.card) == ["Move on", "Travel on", "Next turn", "Referee"]
    await club.press(onward, by=club.referee)
    assert not club.game().playing and club.game().clock.minutes > began.minutes


async def test_check_stops_at_a_hit_and_holds_its_die_until_the_sighting(club):
    club.dice(90, 12, 99, 58, then=3)
    await club.do("check", times=10)
    assert text(club.card).startswith("-# After 2 quiet checks (d100: 90, 12).\n### Something is near…")
    assert "99" not in text(club.card)
    await club.press("Roll surprise")
    assert "wolpertingers" in text(club.card)
    assert "Chaos" in text(club.card)
    assert "check d100: 99" in text(club.card)


async def test_a_quiet_check_says_so(club):
    club.dice(90)
    assert text(await club.do("check")) == "All quiet (d100: 90)."
    assert not club.cards()


async def test_a_misspelt_creature_is_queried(club):
    result = await club.do("encounter", creature="gobiln")
    assert club.refused(result) == "misspelt"
    assert "“goblin”" in text(result)
    assert not club.cards()
    choices = await club.referee.autocomplete(club.channel, "encounter", "creature", "gob")
    assert choices[0]["name"] == "goblin"


async def test_the_number_option_sets_how_many(club):
    await club.do("encounter", creature="wolf", number=7)
    await club.press("Roll surprise")
    assert "### 7 wolves" in text(club.card)
