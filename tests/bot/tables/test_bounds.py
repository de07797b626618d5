"""Tables and places at their limits. SimCord rejects a card that Discord would."""

import pytest

from bot.cards.imports import Offer
from bot.cogs.tables.previews import MAX_FOR_A_SERVER, Preview, Previews
from bot.game import library
from bot.store.packing import PackedTable
from rules.refusal import Refusal
from tests.support.club import labels, routes, text
from tests.support.tables import CAVES, confirm, fix, pick, store, table, upload

MB = 2**20


def long_name(number):
    """80 characters, most of which must be escaped."""
    return f"Fen{number:03}" + " <~" * 24 + " x"


def long_table(number):
    rows = [f"1d4 orcs (unique) {at} " + "a<~ " * 900 + f"[[{long_name(900 + at)}]]" for at in range(12)]
    return table(long_name(number), *rows).replace("\n\n|", "\n\n18+ on d20 every 4 hours\n\n|", 1)


def preview(server, size):
    return Preview(server, 1, Offer((PackedTable("T", "1d1", 1, 0, False, (), {}, bytes(size)),), (), ()), expires=1)


def kept(previews, ticket):
    try:
        return bool(previews.get(ticket, 1, 0))
    except Refusal:
        return False


@pytest.mark.parametrize("size", [100, 5 * MB])
def test_a_servers_previews_push_out_only_its_own(size):
    previews = Previews()
    previews.keep(0, preview(1, 12 * MB), 0)
    for ticket in range(1, 21):
        previews.keep(ticket, preview(2, size), 0)
    assert kept(previews, 0)
    assert kept(previews, 20)
    assert not kept(previews, 20 - MAX_FOR_A_SERVER)


def test_a_preview_is_stored_by_only_one_of_two_clicks():
    previews = Previews()
    previews.keep(0, preview(1, 100), 0)
    with previews.using_up(0), pytest.raises(Refusal), previews.using_up(0):
        pass
    assert not kept(previews, 0)


def test_when_memory_is_short_a_large_preview_is_refused_and_none_is_lost():
    previews = Previews()
    for server in range(5):
        previews.keep(server, preview(server, 15 * MB), 0)
    with pytest.raises(Refusal) as caught:
        previews.keep(5, preview(5, MB), 0)
    assert caught.value.code == "previews-full"
    previews.keep(5, preview(5, 5000), 0)
    assert all(kept(previews, ticket) for ticket in range(6))


async def test_every_card_fits_with_the_longest_names_and_rows(club):
    one = await upload(club, long_table(0))
    await club.referee.click(one.response, label="Read aloud to players")
    await club.referee.click(one.response, label="All 12 rows")
    await fix(club, one, "orcs", name="<" * 60)
    assert "Next" in labels(one)

    several = await upload(club, "".join(map(long_table, range(13))))
    assert "Next" in labels(several)
    assert routes(await confirm(club, several, go_there=True), "terrain:")
    for number in range(8):
        await club.do("place set", name=long_name(number), night=long_name(number + 1))
    shown = await club.do("table show", table=long_name(0))
    await club.referee.click(shown.response, label="Read aloud to players")
    await pick(club, shown, "cross:", "Cross off")
    for listing in (shown, await club.do("table list"), await club.do("place list")):
        assert "Next" in labels(listing)
    assert "Delete" in labels(await club.do("table delete", table=long_name(1)))
    assert club.refused(await club.do("table edit", table=long_name(0))) == "too-long-to-edit"

    await store(club, table("Many", "Roll three times", f"[[{long_name(2)}]]"))
    club.dice(1, 1, 1, 1, 1, then=2)
    assert text(await club.do("table roll", table="Many", public=True)).count("🎲") == 10


async def test_a_roll_through_many_large_tables_is_bounded(club, monkeypatch):
    monkeypatch.setattr(library, "MAX_OPENED", 10_000)
    await store(club, "".join(table(f"Big {at}", *["word " * 700 + f"[[Big {at + 1}]]"] * 2) for at in range(4)))
    assert "🎲" in text(await club.do("table roll", table="Big 2"))
    assert club.refused(await club.do("table roll", table="Big 0")) == "roll-too-costly"


async def test_a_server_keeps_five_hundred_tables_and_places(club):
    await store(club, "".join(table(f"T{n}", "rats", "bats") for n in range(500)), go_there=True)
    one_more = await upload(club, CAVES)
    for _ in range(2):
        assert club.refused(await club.referee.click(one_more.response, label="Confirm")) == "too-many-tables"
    assert club.refused(await club.do("place set", name="One more")) == "too-many-places"
    page = (await club.do("table list")).response
    await club.referee.click(page, label="Next")
    assert labels(page) == ["Previous", "Next"]


async def test_a_servers_tables_have_a_total_size(club, monkeypatch):
    await store(club, CAVES)
    [caves] = await club.env.bot.games.tables.infos(club.guild.id)
    monkeypatch.setattr("bot.store.tables.MAX_STORED_MB", 1.5 * caves.size / MB)
    await store(club, CAVES.replace("Caves", "Mines"))
    assert club.refusals.codes == ["tables-too-large"]
    assert await club.env.bot.games.tables.infos(club.guild.id) == [caves]


async def test_an_edit_makes_one_table(club):
    await store(club, CAVES)
    form = await club.do("table edit", table="Caves")
    await club.referee.submit_modal(form, {"text": CAVES + CAVES.replace("Caves", "Mines")})
    assert club.refusals.codes == ["several-tables"]


async def test_a_table_that_would_be_slow_to_open_is_refused(club):
    rows = "".join(f"{n},{n} orcs{' d4' * 30}\n" for n in range(1, 7001))
    refusal = await upload(club, rows, "dense.csv")
    assert club.refused(refusal) == "over-limit" and "8 MB" in text(refusal)
