"""How a referee's rows play: their readings, fixes, own creatures, and rows that are crossed off."""

import json

from tests.support.club import labels, private, text
from tests.support.tables import CAVES, confirm, edit, fix, options, other_game, pick, readings, store, table, upload

MOOR = table("Moor", "2d4 orcs, AC 6, HD 1", "A tinker who is really a vampire", "Vrell", "A cave-in", "No encounter")


async def met(club, name, *faces, where=None):
    """The first group of an encounter that is rolled in secret."""
    club.dice(*faces, then=2)
    await club.do("encounter", table=name, secret=True, where=where)
    return club.game(where).drafts[-1].groups[0]


async def test_the_preview_and_show_give_each_reading_with_the_unsure_first(club):
    preview = await upload(club, MOOR)
    found = readings(preview)
    assert list(found) == ["3", "1", "2", "4", "5"]
    assert "1 unsure row" in text(preview)
    assert found["1"] == "Players read “orcs” · 2d4, intelligent, dangerous"
    assert all("waits for you" in found[row] for row in "24")
    assert found["5"] == "A quiet check"
    await confirm(club, preview)
    assert readings(await club.do("table show", table="Moor")) == {row: f"20% · {line}" for row, line in found.items()}


async def test_fixes_last_through_a_restart_an_edit_and_an_export(club):
    preview = await upload(club, MOOR)
    await fix(club, preview, "Vrell", name="vrell", number="2-8", intelligence=["non-intelligent"])
    assert "unsure" not in text(preview)
    await confirm(club, preview)
    shown = await club.do("table show", table="Moor")
    await fix(club, shown, "cave-in", kind=["creature"], name="wolf")
    await fix(club, shown, "orcs", temper=["peaceful"])
    await fix(club, shown, "tinker", kind=["nothing"])
    assert club.refused(await fix(club, shown, "orcs", number="lots")) == "unreadable-number"
    fixed = readings(shown)
    assert "“orcs” · 2d4, intelligent, peaceful" in fixed["1"]
    assert "quiet check" in fixed["2"]
    assert "“vrells” · 2d4, non-intelligent" in fixed["3"]
    assert "wol" in fixed["4"]
    assert "semi-intelligent" in fixed["4"], "what was left alone in the form follows the new name"

    await club.restart()
    await confirm(club, await edit(club, "Moor", "No encounter", "Nothing"))
    assert readings(await club.do("table show", table="Moor")) == fixed
    exported = await club.download(await club.do("table export", table="Moor"))
    await store(club, exported, "moor.csv")
    assert readings(await club.do("table show", table="Moor")) == fixed
    assert (await met(club, "Moor", 3)).name == "4 vrells"


async def test_a_form_for_a_table_that_has_changed_fixes_nothing(club):
    await store(club, CAVES)
    first, second = [await club.do("table show", table="Caves") for _ in range(2)]
    await fix(club, first, "ogre", name="troll")
    assert (await pick(club, second, "fix-form:", "goblins")).modal is None
    assert readings(second) == readings(first)


async def test_a_fix_in_a_preview_keeps_links_to_the_files_other_tables(club):
    preview = await upload(club, table("Hills", "See Crag", "bats") + table("Crag", "rats", "wolves"))
    await pick(club, preview, "look:", "Hills")
    await club.referee.click(preview.response, label="Read aloud to players")
    assert "roll on Crag" in readings(preview)["1"]


async def test_a_table_read_aloud_shows_first_sentences_until_it_is_name_only_again(club):
    await store(club, table("Road", "3 bandits argue over a map (AC 7). It is forged.", "bats"))
    assert (await met(club, "Road", 1)).title == "3 bandits"
    shown = await club.do("table show", table="Road")
    await club.referee.click(shown.response, label="Read aloud to players")
    assert "argue over a map" in readings(shown)["1"]
    await confirm(club, await edit(club, "Road", "bats", "rats"))
    assert (await met(club, "Road", 1)).title.rstrip(".") == "3 bandits argue over a map"
    await club.referee.click(shown.response, label="Show names only")
    assert (await met(club, "Road", 1)).title == "3 bandits"


async def test_an_event_waits_until_the_referee_shows_it_or_makes_it_a_creature(club):
    await store(club, CAVES)
    club.dice(6, then=3)
    await club.do("encounter", table="caves")
    assert "cave-in" not in club.on_show()
    await club.panel("Show the row")
    await club.press("Roll surprise")
    assert "### A cave-in" in text(club.card)
    assert labels(club.card) == ["Move on", "Next turn", "Referee"]
    await club.adjust(intelligence=["non-intelligent"])
    await club.press("Roll surprise")
    assert "to attack" in text(club.card)


async def test_a_referees_own_creature_is_known_in_their_other_tables_alone(club):
    await store(club, "d2,Encounter,Intelligence,Move,HD,AC,Peaceful\n1,1d4 snarks,semi,150,3,5,yes\n2,boojum,,,9,,")
    await store(club, table("Isle", "2 snarks", "A snark (HD 7)"))
    other = await other_game(club, club.mira)
    await store(club, table("Isle", "2 snarks", "bats"), by=club.mira, where=other)
    snark = (await met(club, "caves", 1)).creature
    figures = snark.intelligence, snark.move, snark.hit_dice, snark.armour, snark.temper
    assert figures == ("semi-intelligent", 150, "3", "5", "peaceful")
    assert (await met(club, "Isle", 1)).creature.move == 150
    assert (await met(club, "Isle", 2)).creature.hit_dice == "7"
    assert "semi" not in readings(await club.do("table show", table="Isle", by=club.mira, where=other))["1"]


async def test_a_unique_row_comes_up_once_in_a_game_until_it_is_restored(club):
    other = await other_game(club, club.referee)
    await store(club, table("Peak", "A red dragon (unique)", "2 wolves", "3 orcs", "4 bats"))
    club.dice(1, then=3)
    await club.do("encounter", table="Peak")
    await club.end()
    assert (await met(club, "Peak", 1, 2)).name == "2 wolves"
    assert "dragon" in (await met(club, "Peak", 1, where=other)).name
    assert readings(await club.do("table show", table="Peak", where=other))["2"].startswith("25%")

    await confirm(club, await edit(club, "Peak", "4 bats", "5 bats"))
    shown = await club.do("table show", table="Peak")
    assert readings(shown)["1"].startswith("Crossed off")
    await pick(club, shown, "cross:", "Cross off 2")
    assert readings(shown)["3"].startswith("50%")
    await pick(club, shown, "cross:", "Restore 1")
    assert readings(shown)["1"].startswith("1/3")
    assert "dragon" in (await met(club, "Peak", 1)).name


async def test_foundrys_replacement_and_drawn_are_honoured(club):
    results = [
        {"range": [at, at], "text": name, "drawn": at == 1} for at, name in enumerate(("2 rats", "2 orcs", "2 bats"), 1)
    ]
    deck = {"name": "Deck", "formula": "1d3", "replacement": False, "results": results}
    await store(club, json.dumps(deck), "deck.json")
    for left in ("2 orcs", "2 bats"):
        club.dice(1, 2, then=3)
        assert left in private(await club.do("table roll", table="Deck"))
    assert club.refused(await club.do("table roll", table="Deck")) == "no-rows-left"
    shown = await club.do("table show", table="Deck")
    await pick(club, shown, "cross:", "Restore 1")
    assert readings(shown)["1"].startswith("100%")
    assert "2 rats" in private(await club.do("table roll", table="Deck"))


async def test_a_built_in_table_is_shown_as_it_plays_and_its_rows_are_crossed_off_singly(club):
    shown = await club.do("table show", table="Table J")
    assert len(set(readings(shown).values())) > 5
    assert len(options(shown, "cross:")) == len(readings(shown))
    await pick(club, shown, "cross:", "Cross off")
    assert [len(marks) for marks in club.game().crossed.values()] == [1]
    await pick(club, shown, "cross:", "Restore")
    assert club.game().crossed == {}


async def test_a_draft_cannot_bring_back_a_unique_row(club):
    await store(club, table("Lair", "An ogre (unique)", "A troll"))
    club.dice(then=1)
    draft = await club.do("encounter", table="Lair", secret=True)
    await club.do("encounter", table="Lair")
    await club.end()
    assert club.refused(await club.referee.click(draft.response, label="Bring into play")) == "unique-row-spent"
    assert not club.game().playing


async def test_only_the_last_five_drafts_are_kept(club):
    draft = await club.do("encounter", creature="ogre", secret=True)
    for _ in range(5):
        await club.do("encounter", creature="troll", secret=True)
    assert club.refused(await club.referee.click(draft.response, label="Bring into play")) == "no-draft"
