"""A table's rows, stored or in a preview: seeing how each plays, putting one right, and crossing one off."""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.background.table_jobs import SMALL_TABLE, Known, fix_row, mark_aloud
from bot.cards import routes
from bot.cards.tables import fix_answers, fix_form, rows_card
from bot.cogs.base import Name, command
from bot.cogs.tables.base import WHICH, TableCog, group
from bot.game import policy
from bot.game.policy import Right
from bot.game.transaction import GameTransaction
from bot.interactions.reading import chosen, filled_in, member_of, server_of
from bot.interactions.replies import Interaction, acknowledge, open_form, reply_privately, update
from bot.interactions.router import handles
from bot.store import tables as store
from bot.store.packing import PackedTable
from rules.creature import Intelligence, Temper
from rules.refusal import Refusal
from rules.rolling.groups import TableRoll
from rules.rolling.memory import cross_off
from rules.rolling.plays import Columns, Kind
from tables.importing.grids.stats import READERS

CHANGED = "The table has been changed meanwhile. Here it is as it stands."

Change = Callable[[str, bytes, Known], PackedTable]
"""A worker's job, from a table's name and stored form to the changed table."""


class Rows(TableCog):
    @command("See a table’s rows: how each plays, and its exact chance", group, "show")
    @app_commands.describe(table=WHICH)
    async def show_table(self, interaction: Interaction, table: Name) -> None:
        tx, info = await self.authorise(interaction), await self.named(interaction, table)
        await reply_privately(interaction, rows_card(await self.browse(interaction, tx, 0, info.key), 0))

    @show_table.autocomplete("table")
    async def suggest_shown(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @handles
    async def turn_rows(self, interaction: Interaction, route: routes.ShowRows) -> None:
        browsing = await self.browse(interaction, await self.authorise(interaction), route.ticket, route.key)
        await update(interaction, rows_card(browsing, route.page))

    @handles
    async def look_at_table(self, interaction: Interaction, route: routes.LookAtTable) -> None:
        await self.turn_rows(interaction, routes.ShowRows(route.ticket, chosen(interaction), 0))

    @handles
    async def ask_fix(self, interaction: Interaction, route: routes.AskFix) -> None:
        browsing = await self.browse(interaction, await self.authorise(interaction), route.ticket, route.key)
        if browsing.revision == route.revision:
            await open_form(interaction, fix_form(browsing, route.page, int(chosen(interaction))))
        else:
            await update(interaction, rows_card(browsing, route.page, CHANGED))

    @handles
    async def fix(self, interaction: Interaction, route: routes.Fix) -> None:
        tx = await self.authorise(interaction)
        browsing = await self.browse(interaction, tx, route.ticket, route.key)
        if browsing.revision != route.revision:
            await update(interaction, rows_card(browsing, route.page, CHANGED))
            return
        row = browsing.table.rows[route.row]
        columns = _fixed(row.columns or Columns(), fix_answers(browsing, row), filled_in(interaction))
        await self._change(interaction, tx, route.ticket, route.key, partial(fix_row, route.row, columns), route.page)

    @handles
    async def read_aloud(self, interaction: Interaction, route: routes.ReadAloud) -> None:
        tx = await self.authorise(interaction)
        await self._change(interaction, tx, route.ticket, route.key, partial(mark_aloud, route.aloud), 0)

    @handles
    async def cross(self, interaction: Interaction, route: routes.CrossOff) -> None:
        mark, crossed = map(int, chosen(interaction).split())
        tx = await self.authorise(interaction)
        table = await self.open(interaction, await self.keyed(interaction, route.key))
        if row := next((row for row in table.rows if row.mark == mark), None):
            roll = TableRoll(table.name, "", 0, route.key, mark, drawn=row.crossed_off(()))
            async with self.edit(interaction, Right.REFEREE) as tx:
                tx.game.crossed = cross_off(tx.game.crossed, [roll], bool(crossed))
        browsing = await self.browse(interaction, tx, 0, route.key)
        await update(interaction, rows_card(browsing, route.page, "" if row else CHANGED))

    async def _change(
        self, interaction: Interaction, tx: GameTransaction, ticket: int, key: str, change: Change, page: int
    ) -> None:
        """Have the worker read the table again, and put the result in its place."""
        if ticket:
            await self._change_in_preview(interaction, ticket, int(key), change)
        else:
            await self._change_stored(interaction, key, change)
        if ticket and len(self.preview(interaction, ticket).offer.tables) == 1 and not page:
            await update(interaction, await self.preview_page(interaction, tx, ticket))
        else:
            await update(interaction, rows_card(await self.browse(interaction, tx, ticket, key), page))

    async def _change_in_preview(self, interaction: Interaction, ticket: int, index: int, change: Change) -> None:
        preview = self.preview(interaction, ticket)
        old = preview.offer.tables[index]
        new = await self._reread(
            interaction, change, old.name, old.body, await self._known_to_preview(interaction, ticket)
        )
        tables = list(preview.offer.tables)
        if tables[index] is not old:
            raise Refusal("table-changed", "Your last change to that table was still being made. Make this one again.")
        tables[index] = new
        preview.offer = replace(preview.offer, tables=tuple(tables))

    async def _change_stored(self, interaction: Interaction, key: str, change: Change) -> None:
        info = await self.keyed(interaction, key)
        policy.require_changing(member_of(interaction), info)
        # Only an edit makes new links, after a preview. A fellow referee may have written "See" and a guessed name.
        known = replace(await self.known(interaction, info), tables=self.games.tables.links(key))
        new = await self._reread(interaction, change, info.name, await self.body(interaction, info), known)
        async with self.games.database.transaction(server_of(interaction)) as sql:
            store.rewrite(sql, info, new)

    async def _known_to_preview(self, interaction: Interaction, ticket: int) -> Known:
        """Its tables can also link to one another, though none is stored yet."""
        preview = self.preview(interaction, ticket)
        known = await self.known(interaction, preview.editing)
        return replace(known, tables={*known.tables, *(link for table in preview.offer.tables for link in table.links)})

    async def _reread(
        self, interaction: Interaction, change: Change, name: str, body: bytes, known: Known
    ) -> PackedTable:
        await acknowledge(interaction)
        return await self.work(interaction, partial(change, name, body, known), small=len(body) < SMALL_TABLE)


def _fixed(columns: Columns, offered: dict[str, str], answers: dict[str, str]) -> Columns:
    """The kind is always kept, which makes the row sure. Of the rest only what was changed is, so that a row
    renamed "wolf" still takes a wolf's intelligence."""
    kind = Kind(answers["kind"])
    if kind is not Kind.CREATURE:
        return replace(columns, kind=kind)
    number = READERS["number"](answers["number"]) if answers["number"] else None
    if answers["number"] and not number:
        raise Refusal("unreadable-number", f"I cannot read “{answers['number']}” as a number. Try 3, 2d4 or 2-8.")
    wanted = {
        "name": " ".join(answers["name"].split()) or None,
        "number": number,
        "intelligence": Intelligence(answers["intelligence"]),
        "temper": Temper(answers["temper"]),
    }
    return replace(columns, kind=kind, **{key: value for key, value in wanted.items() if answers[key] != offered[key]})
