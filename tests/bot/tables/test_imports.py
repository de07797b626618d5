"""From a file or a form to a stored table: the preview, confirming, and editing."""

import pytest

from tests.support.club import HOUR, labels, private, routes, text
from tests.support.tables import CAVES, confirm, edit, form_holds, offered, readings, rolls_on, store, table, upload


async def test_a_file_is_in_play_after_one_command_and_two_clicks(club):
    preview = await upload(club, CAVES)
    assert "**Caves** · 1d6 · 3 rows" in private(preview)
    assert "Caves" not in text(await club.do("table list"))
    await club.referee.click(await confirm(club, preview), label="Use it for dungeon level 1")
    club.dice(2, 4, 3, then=3)
    await club.do("encounter", kind="ordinary")
    await club.press("Roll surprise")
    assert "### 7 goblins" in text(club.card)
    assert "HD" in text(await club.panel())
    listing = text(await club.do("table list"))
    assert "in use here for dungeon level 1" in listing
    assert "Forest" not in listing


async def test_the_preview_names_gaps_and_what_it_would_replace(club):
    await store(club, CAVES)
    preview = await upload(club, CAVES.replace("4-5", "5"))
    assert "⚠️" in text(preview)
    assert labels(preview)[:3] == ["Confirm and go there, replacing 1", "Confirm, replacing 1", "Cancel"]
    await club.referee.click(preview.response, label="Cancel")
    assert readings(await club.do("table show", table="Caves"))["4–5"].startswith("1/3 (33.3%)")


async def test_bad_input_names_its_cause_and_stores_nothing(club):
    assert "line 2" in private(await upload(club, '{"name": "x",\n"results": [', "x.json")).lower()
    assert "2 MB" in private(await upload(club, b"x" * (2**21 + 1)))
    assert "yours" not in text(await club.do("table list"))


async def test_an_upload_is_named_by_its_title_and_a_failed_download_says_why(club, monkeypatch):
    cdn = club.env.backend.cdn
    keep = cdn.store_attachment
    monkeypatch.setattr(cdn, "store_attachment", lambda *file: keep(*file) | {"title": "Höhle der Bären"})
    assert "**Höhle der Bären**" in text(await upload(club, "1 rats\n2 bats", "Hhle_der_Bren.txt"))
    monkeypatch.setattr(cdn, "get", lambda url: None)
    result = await upload(club, CAVES)
    assert club.refused(result) == "download-failed"
    assert "404" in text(result)


async def test_a_typed_name_beats_the_line_above_the_rows(club):
    for level in ("Level 1", "Level 2"):
        await club.paste("Wandering Monsters\n1 rats\n2 bats", level)
    assert (await offered(club.referee, club.channel, "table show", "table"))[:2] == ["Level 1", "Level 2"]


async def test_a_preview_warns_of_a_table_stored_since_and_expires(club):
    first, second = [await upload(club, table("Mine", name, "bats")) for name in ("rats", "cats")]
    await confirm(club, first)
    await confirm(club, second)
    assert labels(second)[1] == "Confirm, replacing 1"
    assert "rats" in text(await club.do("table show", table="Mine"))
    await club.wait(HOUR)
    assert club.refused(await club.referee.click(second.response, label=labels(second)[1])) == "preview-expired"


async def test_an_edit_keeps_the_table_in_use_and_its_links_without_changing_play(club):
    await store(club, CAVES + table("Depths", "[[Caves]]", "bats"))
    await club.do("table use", table="Caves")
    club.dice(4, then=3)
    await club.do("encounter", kind="ordinary")
    form = await club.do("table edit", table="Caves")
    changed = form_holds(form)["text"].replace("An ogre", "A troll").replace("Caves", "Pits")
    await confirm(club, await club.referee.submit_modal(form, {"text": changed}))
    assert club.game().encounter.groups[0].name == "an ogre"
    club.dice(then=4)
    await club.panel("Reroll")
    assert club.game().encounter.groups[0].name == "a troll"
    assert rolls_on(club) == "Pits"
    club.dice(1, 4)
    assert "A troll" in private(await club.do("table roll", table="Depths"))

    clash = await edit(club, "Pits", "Pits", "Depths")
    assert club.refused(await club.referee.click(clash.response, label=labels(clash)[0])) == "name-taken"


async def test_an_older_form_warns_before_it_replaces_a_newer_edit(club):
    await store(club, CAVES)
    older = await club.do("table edit", table="Caves")
    waiting = await edit(club, "Caves", "An ogre", "A wolf")
    await confirm(club, await edit(club, "Caves", "An ogre", "A troll"))
    assert "changed since" not in text(waiting)
    assert "changed since" in text(await confirm(club, waiting))
    assert "troll" in text(await club.do("table show", table="Caves"))

    preview = await club.referee.submit_modal(older, form_holds(older))
    assert "changed since" in text(preview)
    await confirm(club, preview)
    assert "ogre" in text(await club.do("table show", table="Caves"))


@pytest.mark.parametrize("kind", ["csv", "md"])
async def test_table_j_can_be_exported_filled_in_and_used(club, kind):
    exported = await club.download(await club.do("table export", table="chaos", format=kind))
    house = next(line for line in exported.decode().splitlines() if "18–27" in line or line.startswith("18,"))
    mine = exported.decode().replace(house, f"{house[: house.index('27') + 2]}{',' if kind == 'csv' else '|'}2 trolls")
    preview = await upload(club, mine, f"j.{kind}")
    assert len(routes(preview, "import:")) == 1
    await club.referee.click(await confirm(club, preview), label="Use it for Table J")
    assert rolls_on(club) == "Dungeon level 1"
    await club.do("scene", thunderstorm=True)
    rows = {
        18: "### 2 trolls",
        69: "### A thunderbird",
        75: "A place or event",
        80: "Its parents:",
        100: "\n2. ",
        28: "house",
    }
    for roll, shown in rows.items():
        club.dice(roll)
        assert shown in text(await club.do("encounter", kind="chaos", secret=True)), roll


async def test_chaos_finds_the_table_and_the_place(club):
    for option in ("table", "place"):
        assert "Table J" in await offered(club.referee, club.channel, "table use", option, "chaos")
    await club.do("table use", table="Swamp", place="chaos")
    assert club.env.bot.games.tables.uses(club.channel.id) == {"Table J": "swamp"}
