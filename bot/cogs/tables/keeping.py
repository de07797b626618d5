"""Listing, sharing, exporting and deleting tables."""

import re
from functools import partial
from typing import Literal

from discord import ButtonStyle, app_commands, ui
from discord.app_commands import Choice

from bot.background import table_jobs
from bot.cards import routes
from bot.cards.layout import RED, button, card
from bot.cards.tables import list_card
from bot.cogs.base import Name, command
from bot.cogs.tables.base import WHICH, TableCog, group
from bot.game import library, policy
from bot.interactions import autocomplete
from bot.interactions.reading import member_of
from bot.interactions.replies import Interaction, hand_over, reply_privately, think, update
from bot.interactions.router import handles
from bot.store import tables as store
from bot.store.sharing import changing_places, make_private
from bot.text.escaping import escape
from bot.text.words import listed

MAX_LISTED = 10


class Keeping(TableCog):
    @command("List the tables that you have imported or been given", group, "list")
    async def list_tables(self, interaction: Interaction) -> None:
        await reply_privately(interaction, await self._list(interaction, 0))

    @command("Let every referee in the server read and use a table of yours", group)
    @app_commands.describe(table=WHICH, shared="Choose False to make it private again")
    async def share(self, interaction: Interaction, table: Name, shared: bool = True) -> None:
        server, info = (await self.authorise(interaction)).server, await self.named(interaction, table)
        policy.require_owning(member_of(interaction), info, "share it or make it private")
        if shared:
            async with self.games.database.transaction(server.id) as sql:
                store.share(sql, info.key, True)
            text = "can be read by every referee in this server, and so can your places that roll on it."
            if self.games.tables.links(info.key):
                text += " Their rolls on it follow its links, even to your private tables."
        elif lost := await make_private(self.games, server, member_of(interaction), info):
            text = f"is private again. It is no longer used for {_uses(lost)}."
        else:
            text = "is private again."
        await reply_privately(interaction, f"**{escape(info.name)}** {text}")

    @command("Download a table, to edit and import again", group)
    @app_commands.describe(table=WHICH, format="CSV for a spreadsheet, or Markdown")
    async def export(self, interaction: Interaction, table: Name, format: Literal["csv", "md"] = "csv") -> None:
        await self.authorise(interaction)
        info = await self.named(interaction, table)
        await think(interaction)
        body = await self.body(interaction, info)
        job = partial(table_jobs.export, info.name, body, markdown=format == "md")
        data = await self.work(interaction, job, small=len(body) < table_jobs.SMALL_TABLE)
        stem = "-".join(re.findall(r"\w+", info.name)) or "table"
        await hand_over(interaction, f"**{escape(info.name)}**", f"{stem}.{format}", data)

    @command("Delete a table, after you confirm", group)
    @app_commands.describe(table=WHICH)
    async def delete(self, interaction: Interaction, table: Name) -> None:
        tx, seen = await self.authorise(interaction), await self.catalogue(interaction)
        info = seen.tables[autocomplete.pick(table, seen.tables, "table")]
        policy.require_deleting(member_of(interaction), info)
        lines = [f"### Delete {escape(info.name)}?"]
        if uses := await self.games.tables.used_in(int(info.key)):
            lines.append(f"It is in use for {_uses(uses)}. The usual table will take its place.")
        if names := [label for label, one in seen.places.items() if info.key in (one.place.table, one.place.night)]:
            lines.append(f"{escape(listed(names), 700)} will have to do without it.")
        linking = await self.games.tables.linking_to(tx.game.server, info)
        if names := [label for label, one in seen.tables.items() if one.key in linking]:
            lines.append(f"Rows of {escape(listed(names), 1000)} link to it, and will wait for you instead.")
        delete = button("Delete", routes.DeleteTable(info.key), ButtonStyle.danger)
        await reply_privately(
            interaction, card("\n".join(lines), [delete, button("Cancel", routes.Cancel())], colour=RED)
        )

    @share.autocomplete("table")
    @export.autocomplete("table")
    @delete.autocomplete("table")
    async def suggest_kept(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @handles
    async def turn_list(self, interaction: Interaction, route: routes.ListTables) -> None:
        await update(interaction, await self._list(interaction, route.page))

    @handles
    async def confirm_delete(self, interaction: Interaction, route: routes.DeleteTable) -> None:
        tx, info = await self.authorise(interaction), await self.keyed(interaction, route.key)
        policy.require_deleting(member_of(interaction), info)
        async with changing_places(self.games, tx.server, member_of(interaction)) as sql:
            store.delete(sql, info.key)
        self.games.tables.forget()
        await update(interaction, card(f"**{escape(info.name)}** has been deleted."))

    async def _list(self, interaction: Interaction, page: int) -> ui.LayoutView:
        tx = await self.authorise(interaction)
        chosen = self.games.tables.uses(-tx.game.server) | self.games.tables.uses(tx.scope)
        in_use = {use: key for use, key in chosen.items() if use in library.uses()}
        if (place := tx.place).own:
            in_use[place.name] = chosen.get(place.key, place.table)
            if place.key not in chosen:
                in_use[f"{place.name} by night"] = place.night
        return list_card((await self.catalogue(interaction)).tables, in_use, interaction.user.id, page)


def _uses(uses: list[tuple[int, str]]) -> str:
    """A referee's own place goes unnamed, since it may be private to someone else."""
    words = []
    for scope, use in uses[:MAX_LISTED]:
        where = f"<#{scope}>" if scope > 0 else "the whole server"
        words.append(f"{use if use in library.uses() else 'a place'} in {where}")
    if len(uses) > MAX_LISTED:
        words.append(f"{len(uses) - MAX_LISTED} more")
    return listed(words)
