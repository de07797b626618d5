"""A referee's own rows in play: what the panel has, and what the card gets."""

import re
from random import Random

from rules.encounter import events
from tests.support.club import labels, text


async def meet(club, row):
    await club.paste(f"1 {row}\n2 a troll")
    club.dice(1, then=3)
    await club.do("encounter", table="Mine")
    await club.press("Roll surprise")


async def test_the_panel_has_the_whole_row_and_one_click_shows_it_less_its_figures(club):
    await meet(club, "4 bandits dragging a chest, AC 6, HD 1, hp 5 each")
    assert "### 4 bandits" in text(club.card)
    assert "chest" not in club.on_show()
    assert "> 4 bandits dragging a chest, AC 6, HD 1, hp 5 each" in text(await club.panel())
    assert "Show the row" not in labels(await club.panel("Show the row"))
    assert "dragging a chest" in text(club.card)
    assert "AC 6" not in club.on_show() + await club.log(by=club.mira)


async def test_a_disguise_waits_and_can_be_shown_in_the_referees_words(club):
    await meet(club, "A kindly tinker who is really a vampire")
    assert labels(club.card) == ["Reveal", "Referee"]
    assert club.refused(await club.press("Reveal")) == "not-referee"
    assert "really a vampire" in text(await club.press("Reveal", by=club.referee))
    assert not club.events()
    words = {"alias": "an old man", "detail": "He waves"}
    await club.referee.submit_modal(await club.panel("My own words…"), words)
    assert "### An old man\n*He waves.*" in text(club.card)
    await club.press("Talk")
    assert not re.search("tinker|vampire", club.on_show() + await club.log(by=club.mira))


async def test_the_card_does_not_say_whether_an_event_or_a_creature_waits(club):
    await club.paste("1 A cave-in\n2 3 orcs hiding in the rubble")
    seen = []
    for face in (1, 2):
        club.dice(face, then=3)
        await club.do("encounter", table="Mine")
        unrolled = club.dice(1)
        await club.press("Roll surprise")
        assert unrolled
        seen.append((text(club.card), labels(club.card)))
        await club.end()
    assert seen[0] == seen[1]


async def test_an_event_needs_words_and_then_has_no_surprise(club):
    await meet(club, "A cave-in")
    empty = await club.referee.submit_modal(await club.panel("My own words…"), {"alias": "", "detail": ""})
    assert club.refused(empty) == "nothing-to-show"
    await club.panel("Show the row")
    assert club.events() == [events.Met("A cave-in")]
    assert labels(club.card) == ["Move on", "Next turn", "Referee"]


async def test_a_stat_block_beats_the_bestiary_on_the_panel_and_in_the_chase(club):
    await meet(club, "Ogre (AC 2, HD 9, MV 110')")
    sheet = text(await club.panel())
    assert all(figure in sheet for figure in ("move 110", "HD 9", r"AC 2 \[17\]"))
    await club.press("Flee", "Run")
    assert club.told(events.Gap) == [events.Gap(60 + 90 - 110)]


async def test_a_named_individual_is_called_by_name_and_has_no_stock_traits(club):
    await meet(club, "Grimbold the ogre")
    group = club.game().encounter.group
    assert (group.creature.traits, group.doing) == ((), "")
    assert re.search(r"\nGrimbold[\w ]* has seen the party", text(club.card))


async def test_the_panel_crosses_a_row_off_for_this_game_and_restores_it(club):
    await meet(club, "an ogre")
    await club.panel("Cross off the row")
    club.dice(1, 2, then=3)
    assert "### A troll" in text(await club.panel("Reroll"))
    await club.panel("Undo")
    await club.panel("Restore the row")
    assert not club.game().crossed


async def test_a_built_in_row_can_be_crossed_off_too(club):
    club.dice(75, then=3)
    await club.do("encounter", kind="chaos")
    await club.panel("Cross off the row")
    club.dice(75, 58, then=3)
    assert "wolpertinger" in text(await club.panel("Reroll"))


SUBJECTS = ["2d4 goblins", "Kobolds 1-4", "an ogre", "3 wolves", "A patrol of 4 hobgoblins", "A cave-in", "A tinker"]
TAILS = [
    " ({})",
    " [{}]",
    ", carrying the {}",
    " with a map to {}",
    " who seek the {}",
    ". They serve {}.",
    "; {}",
    ": {}",
    " — {} follows",
    " guarding 2d6 {}",
    " (AC 5, HD 2, {})",
    ", secretly {}",
    " hiding from the {}",
    " and [[{}]]",
    " from {}",
]
SECRETS = ["zyxwort", "Zyxland", "zyx crown", "**zyx**", "countess", "poisoned chalice"]
LEFT_UNPRESSED = {"Referee", "Reveal", "End the fight", "Roll my drop"}


async def test_only_the_name_and_number_of_any_row_are_public_until_the_referee_shows_it(club):
    random = Random(12)
    tails = random.sample(TAILS, len(TAILS))
    rows = [
        random.choice(SUBJECTS) + "".join(tail.format(random.choice(SECRETS)) for tail in (first, random.choice(TAILS)))
        for first in tails
    ]
    secret = re.compile("zyx|countess|chalice|AC 5|notes", re.IGNORECASE)
    await club.paste("Roll\tEncounter\tNotes\n" + "".join(f"{n}\t{row}\tmy notes\n" for n, row in enumerate(rows, 1)))
    await club.do("game")
    for face, row in enumerate(rows, 1):
        club.dice(face)
        await club.do("encounter", table="Mine")
        group = club.game().encounter.group
        assert secret.search(group.text), row
        for _ in range(3):
            assert not secret.search(club.on_show()), row
            assert [met.title for met in club.told(events.Met)] in ([], [group.name]), row
            if not club.game().playing or not (moves := set(labels(club.card)) - LEFT_UNPRESSED):
                break
            await club.press(random.choice(sorted(moves)))
        assert not secret.search(club.on_show()), row
        if club.game().playing:
            await club.end()
    assert not secret.search(club.on_show() + await club.log(by=club.mira))


async def test_the_panel_says_what_each_way_of_showing_would_tell(club):
    await club.do("encounter", creature="A mimic shaped like a chest (opens area 9)")
    panel = text(await club.panel())
    assert "If you show the name, players read: *a mimic*" in panel and "brackets too" in panel


async def test_a_remark_after_roll_twice_is_shown_without_its_stop(club):
    await club.paste("1 Roll twice; the two are fighting.\n2 An ogre")
    club.dice(1, then=2)
    await club.do("encounter", table="Mine")
    await club.press("Roll surprise")
    await club.panel("Show the row")
    assert "### The two are fighting." in text(club.card)
    await club.press("Move on")
    assert "Before this: the two are fighting. The party" in text(club.card)
