"""The referee's panel."""

import re

from rules.encounter import events
from tests.support.club import labels, private, text


async def test_it_shows_stats_and_the_table_path(club):
    club.dice(5, 1, then=2)
    await club.do("encounter", kind="ordinary")
    panel = private(await club.panel())
    assert "Dungeon level 1, 1d6 (5) → Monster level 3" in panel
    assert "HD" in panel
    assert "the players do not know what it is" in panel.lower()


async def test_picking_after_the_sighting_keeps_the_dice_and_undo_goes_back(club):
    await club.meet("2 goblins", 5, 4, 4)
    before = text(club.card)
    await club.pick("3 skeletons")
    assert "80 feet away" in text(club.card)
    assert club.told(events.Attacked)
    assert "Picked." in await club.log()
    await club.panel("Undo")
    assert text(club.card) == before


async def test_reroll_rolls_the_same_table_again(club):
    await club.paste("1 an ogre\n2 a troll")
    club.dice(1, 1, 2, 1)
    await club.do("encounter", table="Mine")
    assert "A troll" in text(await club.panel("Reroll"))


async def test_a_chaos_monster_shows_its_parents_and_can_be_remixed(club):
    club.dice(80)
    await club.do("encounter", kind="chaos")
    first = text(await club.panel())
    second = text(await club.panel("Reroll the mix"))
    assert all(re.search(r"Its parents: an? .+ and an? .+\.", panel) for panel in (first, second))
    assert first.splitlines()[0] not in second


async def test_number_intelligence_and_distance_can_be_changed(club):
    await club.meet("2 goblins", 1, 1)
    assert "Flee" not in labels(club.card)
    await club.adjust(number="9", intelligence=["semi-intelligent"], distance="30 ft")
    assert "30 feet away:\n### 9 goblins" in text(club.card)
    assert labels(club.card)[:3] == ["Stand still", "Fight", "Flee"]
    await club.adjust(number="9", distance="10")
    assert "attack at once" in text(club.card)
    assert "cannot read “lots”" in private(await club.adjust(number="lots"))
    assert club.refused(await club.adjust(number="0")) == "out-of-range"
    assert club.refused(await club.adjust(distance="0")) == "out-of-range"


async def test_a_reaction_modifier_counts_and_stays_secret(club):
    await club.meet("2 goblins")
    await club.adjust(number="2", modifier="+3")
    club.dice(2, 4)
    await club.press("Talk")
    assert "are friendly" in text(club.card)
    assert "+3" not in text(club.card) + await club.log(by=club.mira)
    assert "Reaction rolled 6, +3" in await club.log()


async def test_intelligent_creatures_keep_away_from_a_strong_party(club):
    await club.meet("2 goblins", 1, 1)
    await club.adjust(number="2", strong=["True"])
    assert club.told(events.Withdrew)
    assert "Part ways" in labels(club.card)


async def test_physical_dice(club):
    async def enter(roll, faces):
        return await club.referee.submit_modal(await club.panel("Enter a die…"), {"roll": [roll], "faces": faces})

    await club.do("encounter", creature="2 goblins")
    assert club.refused(await enter("surprise", "7")) == "out-of-range"
    await enter("surprise", "5")
    assert "surprise d6: 5" in text(club.card)
    assert club.refused(await enter("talk", "1 2 3")) == "wrong-dice"
    assert club.refused(await enter("talk", "+")) == "wrong-dice"
    await enter("talk", "7")
    await enter("offer", "6+6")
    assert [event.total for event in club.told(events.Reacted)] == [7, 12]
    assert "reaction 2d6: 12" in text(club.card)


async def test_acting_for_absent_players(club):
    await club.do("settings channel", surprise="each player")
    for player in (club.mira, club.tobin):
        await club.do("party join", by=player)
    await club.do("encounter", creature="an ogre")
    left_open = await club.panel("Enter a die…")
    await club.referee.submit_modal(await club.panel("Enter a die…"), {"roll": ["surprise:Tobin"], "faces": "1"})
    assert "Tobin is surprised" in text(club.card)
    assert "Still to roll: Mira" in text(club.card)
    again = await club.referee.submit_modal(left_open, {"roll": ["surprise:Tobin"], "faces": "6"})
    assert club.refused(again) == "no-die-now"
    await club.panel("Roll for the absent")
    assert "An ogre" in text(club.card)


async def test_undo_hands_back_what_was_dropped(club):
    await club.do("party join", by=club.mira, holding="torch")
    await club.meet("an ogre", 1)
    assert "torch" not in text(await club.do("party show"))
    await club.panel("Undo")
    assert labels(club.card) == ["Roll surprise", "Referee"]
    assert "torch" in text(await club.do("party show"))
    assert "takes back the last step" in await club.log(by=club.mira)


async def test_an_ending_can_be_undone(club):
    await club.meet("an ogre")
    await club.end("trade")
    assert "It ends in trade." in text(club.card)
    await club.panel("Undo")
    assert "Talk" in labels(club.card)


async def test_undoing_an_ending_brings_back_a_card_that_was_deleted(club):
    await club.meet("an ogre")
    panel = (await club.panel()).response
    with club.env.time_context():
        await club.card.delete()
    await club.choose(panel, ":end", "trade")
    assert not club.cards()
    await club.referee.click(panel, label="Undo")
    assert "Talk" in labels(club.card)


async def test_the_first_undo_on_a_panel_left_open_undoes(club):
    await club.meet("an ogre")
    panel = (await club.panel()).response
    await club.press("Fight")
    await club.referee.click(panel, label="Undo")
    assert not club.told(events.Chose)
    assert "Talk" in labels(club.card)


async def test_undo_does_not_hand_back_what_was_picked_up_again(club):
    await club.do("party join", by=club.mira, holding="mace, shield")
    await club.meet("an ogre", 1, 3, 1, 1, 1)
    assert club.game().party[0].holding == ("shield",)
    await club.do("party hold", by=club.mira, items="mace, shield")
    await club.panel("Undo")
    assert club.game().party[0].holding == ("mace", "shield")


async def test_an_override_leaves_none_of_the_old_facts(club):
    await club.meet("4 miners")
    assert "saw a light coming" in text(club.card)
    await club.pick("an assassin")
    assert "light" not in text(club.card)
    club.dice(1, then=3)
    await club.press("Roll surprise")
    assert "extra round" in text(club.card)
    await club.pick("a temple in Chaos")
    assert "extra round" not in text(club.card)
    assert "surprise" not in text(club.card)


async def test_after_the_party_has_talked_the_card_and_the_panel_give_one_distance(club):
    await club.meet("2 goblins", 5, 3, 4)
    await club.press("Talk")
    assert "15 feet away" in text(await club.adjust(number="2", distance="15"))
    assert "15 feet away" in text(club.card)
    assert "70" not in text(club.card)


async def test_reroll_rolls_where_the_party_is_now(club):
    await club.paste("1 an ogre\n2 a troll")
    await club.do("encounter", table="Mine")
    await club.do("scene", environment="sea")
    await club.referee.click((await club.do("table delete", table="Mine")).response, label="Delete")
    club.dice(then=2)
    await club.panel("Reroll")
    assert club.game().encounter.group.path[0].table == "Sea"


async def test_reveal_holds_the_name_back_until_the_referee_has_narrated(club):
    await club.do("settings channel", reveal="after the referee narrates")
    await club.meet("an ogre")
    assert "feet away" in text(club.card)
    assert "ogre" not in text(club.card) + await club.log(by=club.mira)
    assert club.refused(await club.press("Reveal")) == "not-referee"
    await club.press("Reveal", by=club.referee)
    assert "An ogre" in text(club.card)


async def test_a_secret_result_is_a_draft_until_it_is_brought_into_play(club):
    await club.do("watch start", interval="1h")
    draft = await club.do("encounter", creature="an ogre", secret=True)
    assert "An ogre" in private(draft)
    assert not club.cards()
    assert "Next check" in text(await club.do("watch status"))
    await club.restart()
    await club.referee.click(draft.response, label="Bring into play")
    await club.press("Roll surprise")
    assert "An ogre" in text(club.card)


async def test_secret_checks_show_the_players_nothing(club):
    club.dice(17, 2, 95)
    assert "d100: 17" in private(await club.do("check", secret=True))
    assert "d6: 2" in private(await club.do("turn", secret=True))
    assert "Bring into play" in labels(await club.do("check", secret=True))
    assert len(club.posts()) == 1
    assert (await club.log(by=club.mira)).count("\n- ") == 1


async def test_a_secret_turn_still_tells_the_party_that_its_light_went_out(club):
    await club.do("game")
    await club.mira.click(club.tracker, label="Light a torch")
    club.dice(1, 2, 3, 4, 5, 6, then=3)
    await club.referee.click((await club.do("turn", count=6, secret=True)).response, label="Bring into play")
    assert club.saying("The party is in the dark.")
    assert "d6" not in club.on_show()


async def test_adjusting_something_else_leaves_strength_to_the_scene(club):
    await club.do("encounter", creature="2 goblins")
    await club.adjust(number="3")
    await club.do("scene", strong=True)
    await club.press("Roll surprise")
    assert club.told(events.Withdrew)
    assert "Adjust" in text(await club.do("scene", strong=False))


async def test_an_adjust_form_does_not_land_on_another_creature(club):
    await club.do("encounter", creature="40 goblins")
    form = await club.panel("Adjust…")
    await club.pick("Sir Kay")
    answers = {"number": "40", "intelligence": ["intelligent"], "strong": ["False"]}
    assert "nothing was changed" in text(await club.referee.submit_modal(form, answers))
    club.dice(then=3)
    await club.press("Roll surprise")
    assert "### Sir Kay" in text(club.card)
    assert "\nSir Kay has seen the party." in text(club.card)
