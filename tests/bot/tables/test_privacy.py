"""Nobody reads, or learns of, another referee's private table or place."""

import pytest

from tests.support.club import private, text
from tests.support.tables import (
    CAVES,
    confirm,
    edit,
    fix,
    offered,
    other_game,
    pick,
    readings,
    rolls_on,
    store,
    table,
)

PLOT = table("Plot", "a vampire", "a lich")


@pytest.fixture
async def mira(club):
    """Mira's commands, in a game of her own."""
    return {"by": club.mira, "where": await other_game(club, club.mira)}


async def known_to(who, command="table show", option="table"):
    return await offered(who["by"], who["where"], command, option)


async def test_a_table_is_private_until_used_together_or_shared(club, mira):
    await store(club, CAVES + PLOT)
    assert club.refused(await club.do("table show", table="Caves", **mira)) == "no-such-table"
    assert "Caves" not in private(await club.do("table show", table="Cavs", **mira))
    assert not {"Caves", "Plot"} & set(await known_to(mira))
    assert await offered(club.tobin, club.channel, "table show", "table") == []
    await store(club, table("Plot", "rats", "[[Caves]]"), **mira)
    assert "vampire" in text(await club.do("table show", table="Plot"))
    club.dice(2, then=1)
    assert "goblin" not in private(await club.do("table roll", table="Plot", **mira))

    await club.do("table use", table="Caves")
    await club.do("referee add", member=club.tobin)
    assert "An ogre" in text(await club.do("table show", by=club.tobin, table="Caves"))
    assert club.refused(await club.do("table share", by=club.tobin, table="Caves")) == "not-owner"

    await club.do("table share", table="Caves")
    assert "An ogre" in text(await club.do("table show", table="Caves", **mira))
    for command in ("edit", "delete"):
        assert club.refused(await club.do(f"table {command}", table="Caves", **mira)) == "not-yours"


async def test_a_fellow_referee_can_make_no_link_and_cannot_probe_for_names(club):
    await store(club, table("Caves", "See Plot", "[[Forest]]", "An ogre"))
    await store(club, PLOT)
    await club.do("table use", table="Caves")
    await club.do("referee add", member=club.tobin)
    for old, new in (("An ogre", "[[Plot]]"), ("An ogre", "[[Absent]]"), ("Caves", "Plot"), ("Caves", "Absent")):
        assert club.refused(await edit(club, "Caves", old, new, by=club.tobin)) == "not-owner"

    await confirm(club, await edit(club, "Caves", "An ogre", "Roll on the Plot table", by=club.tobin), by=club.tobin)
    shown = await club.do("table show", table="Caves", by=club.tobin)
    await club.tobin.click(shown.response, label="Read aloud to players")
    await fix(club, shown, "See Plot", by=club.tobin, kind=["creature"], name="[[Plot]]")
    await club.referee.click((await club.do("table show", table="Caves")).response, label="Show names only")
    assert "a roll on" not in readings(shown)["3"].lower()
    [caves] = [one for one in await club.env.bot.games.tables.infos(club.guild.id) if one.name == "Caves"]
    assert club.env.bot.games.tables.links(caves.key) == {"forest"}


@pytest.mark.parametrize("way", ["an edit", "a correction", "a correction in the preview"])
async def test_a_fellow_referee_cannot_guess_at_the_owners_creatures(club, way):
    await store(club, table("Plot", "Vorgath (HD 14, AC 2)", "Snik (HD 9, AC 4, semi-intelligent)"))
    await store(club, table("Caves", "An ogre", "Snik"))
    await club.do("table use", table="Caves")
    await club.do("referee add", member=club.tobin)
    if way == "a correction":
        shown = await club.do("table show", table="Caves", by=club.tobin)
        await fix(club, shown, "An ogre", by=club.tobin, name="Vorgath")
    else:
        preview = await edit(club, "Caves", "An ogre", "Vorgath" if way == "an edit" else "A troll", by=club.tobin)
        if way != "an edit":
            await fix(club, preview, "A troll", by=club.tobin, name="Vorgath")
        await confirm(club, preview, by=club.tobin)

    async def drafted(face):
        club.dice(face, then=1)
        return private(await club.do("encounter", secret=True, kind="ordinary", by=club.tobin))

    for referee, label in ((club.tobin, "Read aloud to players"), (club.referee, "Show names only")):
        assert "Vorgath" in (draft := await drafted(1)) and "HD 14" not in draft
        assert "HD 9" in await drafted(2)
        await referee.click((await club.do("table show", table="Caves", by=referee)).response, label=label)
    assert "HD 14" not in await drafted(1)

    await confirm(club, await edit(club, "Caves", "Snik", "2 Sniks"))
    assert "HD 14" in await drafted(1)


async def test_a_former_name_leads_only_its_owner_to_a_private_table(club, mira):
    await store(club, PLOT)
    await confirm(club, await edit(club, "Plot", "Plot", "Scheme"))
    await store(club, table("Mine", "[[Plot]]", "[[Scheme]]"), **mira)
    for face in (1, 2):
        club.dice(face, then=1)
        assert "vampire" not in private(await club.do("table roll", table="Mine", **mira))


async def test_a_private_table_cannot_be_carried_off_or_kept_after_it_was_borrowed(club, mira):
    await store(club, CAVES)
    await club.do("table share", table="Caves")
    await club.do("table use", table="Caves", **mira)
    shown = await club.do("table show", table="Caves", **mira)
    assert mira["where"].mention in private(await club.do("table share", table="Caves", shared=False))
    assert club.refused(await club.do("table delete", table="Caves", **mira)) == "no-such-table"
    assert club.refused(await pick(club, shown, "cross:", "ogre", by=club.mira)) == "no-such-table"

    await club.do("table use", table="Caves")
    await club.do("referee add", member=club.mira)
    assert club.refused(await club.do("table use", table="Caves", **mira)) == "private"
    assert club.refused(await club.do("place set", name="Loot", table="Caves", **mira)) == "private"
    assert "now has" in private(await club.do("table use", by=club.mira, table="Caves", place="forest"))


async def test_a_place_on_a_borrowed_table_is_private_and_loses_the_table_when_it_is_taken_back(club, mira):
    await store(club, CAVES)
    await club.do("table share", table="Caves")
    await club.do("place set", name="Lich’s door", table="Caves", terrain="swamp", **mira)
    await club.do("scene", place="Lich’s door", **mira)
    assert "Lich" not in text(await club.do("place list"))
    answer = private(await club.do("table share", table="Caves", shared=False))
    assert mira["where"].mention in answer
    assert "Lich" not in answer
    assert "Caves" not in await known_to(mira)
    assert rolls_on(club, mira["where"]) == "Swamp"


@pytest.mark.parametrize("way", ["unshare", "change", "import", "delete"])
async def test_a_place_that_becomes_private_leaves_the_games_that_borrowed_it(club, mira, way):
    await store(club, CAVES + PLOT, go_there=True)
    assert await known_to(mira, "place delete", "name") == []
    assert club.refused(await club.do("scene", place="Caves", **mira)) == "no-such-place"
    await club.do("table share", table="Caves")
    await club.do("scene", place="Caves", **mira)
    assert rolls_on(club, mira["where"]) == "Caves"
    assert club.refused(await club.do("place delete", name="Caves", **mira)) == "not-yours"

    if way == "unshare":
        await club.do("table share", table="Caves", shared=False)
    elif way == "change":
        await club.do("place set", name="Caves", night="Plot")
    elif way == "import":
        await store(club, CAVES + table("Caves by night", "a wight", "a lich"), go_there=True)
    else:
        await club.referee.click((await club.do("table delete", table="Caves")).response, label="Delete")
    assert not club.game(mira["where"]).scene.place
    assert club.game().scene.place
    assert await known_to(mira, "place delete", "name") == []
    assert not {"Plot", "Caves by night"} & set(await known_to(mira))


async def test_a_fellow_referee_can_change_a_place_but_not_share_it_or_carry_it_off(club, mira):
    await store(club, CAVES + PLOT, go_there=True)
    await club.do("table share", table="Plot")
    await club.do("referee add", member=club.mira)
    await club.do("place set", name="Caves", terrain="swamp", by=club.mira)
    assert "swamp" in text(await club.do("place list"))
    assert club.refused(await club.do("place set", name="Caves", table="Plot", by=club.mira)) == "not-owner"
    assert club.refused(await club.do("scene", place="Caves", **mira)) == "private"
    assert rolls_on(club) == "Caves"
