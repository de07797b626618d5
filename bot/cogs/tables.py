"""`/table`: the referee's tables."""

import asyncio
import re
from typing import Literal

import discord
from discord import ButtonStyle, app_commands, ui
from discord.app_commands import Choice, Range

from bot import access, suggest
from bot.cards.layout import RED, button, card
from bot.cards.tables import list_card, table_card
from bot.cards.text import clip, listed, plain
from bot.cogs.base import Cog, Handler, Interaction, where
from bot.cogs.table_imports import TableImports
from bot.library import place_of
from bot.replies import chosen, hand_over, think, whisper
from bot.store.games import Games
from bot.store.shelves import Spine
from rules.counts import MARK, roll_counts
from rules.refusal import Refusal
from rules.wandering import Wandering
from tables.writing import to_csv, to_markdown

Name = Range[str, 1, 100]
WHICH = "Which table"


class Tables(Cog):
    group = app_commands.Group(name="table", description="Encounter tables: the built-in ones, and your own")

    def __init__(self, games: Games, imports: TableImports) -> None:
        super().__init__(games)
        self.imports = imports

    def routes(self) -> dict[str, Handler]:
        return {"tables": self.turn_list, "table": self.turn_rows, "use": self.use_here, "forget": self.confirm_delete}

    @group.command(name="import", description="Bring in tables from a file, after a private preview")
    @app_commands.describe(file="Markdown, text, CSV, xlsx, or a Foundry, Roll20 or 5etools export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.imports.upload(interaction, file)

    @group.command(description="Bring in a table by pasting it, after a private preview")
    async def paste(self, interaction: Interaction) -> None:
        await self.imports.ask_for_paste(interaction)

    @group.command(name="list", description="List the tables that you can use")
    async def list_(self, interaction: Interaction) -> None:
        await whisper(interaction, await self._list(interaction, 0))

    @group.command(description="See a table’s rows, each with its exact chance")
    @app_commands.describe(table=WHICH)
    async def show(self, interaction: Interaction, table: Name) -> None:
        await self.authorise(interaction)
        await whisper(interaction, self._rows(interaction, await self.named_table(interaction, table), 0))

    @group.command(description="Roll on a table privately, without starting an encounter")
    @app_commands.describe(table=WHICH, modifier="Added to the roll; a total past either end takes the end row")
    async def roll(self, interaction: Interaction, table: Name, modifier: Range[int, -10_000, 10_000] = 0) -> None:
        sitting = await self.authorise(interaction)
        source = sitting.library.open(sitting.game.server, (await self.named_table(interaction, table)).key)
        trip = Wandering(sitting.library.lore, source.find, sitting.game.scene, sitting.die)
        text, counts = roll_counts(trip.follow(source.table, modifier)[1].text, sitting.die)
        dice = " · ".join([*(f"{roll.table}, {roll.dice}" for roll in trip.path), *counts])
        result = f"🎲 **{plain(text.replace(MARK, ''), 2200)}**"
        await whisper(interaction, card(result, plain(" ".join(trip.notes), 1000), f"-# {plain(dice, 700)}"))

    @group.command(description="Roll on a table in place of an environment, a dungeon level or Table J")
    @app_commands.describe(
        table="Which table (leave out to go back to the usual one)",
        place="What it stands in for (otherwise where the party is now)",
        scope="For this game, or for every game in the server, which also shares the table",
    )
    async def use(
        self,
        interaction: Interaction,
        table: Name | None = None,
        place: Name | None = None,
        scope: Literal["game", "server"] = "game",
    ) -> None:
        if scope == "server":
            access.require_manager(interaction)
        sitting = await self.authorise(interaction)
        library, game = sitting.library, sitting.game
        place = suggest.pick(place, library.places, "place") if place else place_of(game.scene)
        owner, whose = (-game.server, "Every game") if scope == "server" else (game.id, "This game")
        if not table:
            await library.shelves.stop_using(owner, place)
            await whisper(interaction, f"{whose} is back to the usual table for {place}.")
            return
        spine = await self.named_table(interaction, table)
        if scope == "server" and not spine.shared:
            await library.shelves.share(int(_own(interaction, spine).key), True)
        await self._use(interaction, spine, owner, place)
        await whisper(interaction, f"{whose} now rolls on **{plain(spine.name)}** for {place}.")

    @group.command(description="Let every referee in the server read and use a table of yours")
    @app_commands.describe(table=WHICH, shared="Choose False to make it private again")
    async def share(self, interaction: Interaction, table: Name, shared: bool = True) -> None:
        await self.authorise(interaction)
        spine, shelves = _own(interaction, await self.named_table(interaction, table)), self.games.library.shelves
        if not shared and any(scope < 0 for scope, _ in await shelves.used_in(int(spine.key))):
            raise Refusal("The whole server uses that table. A manager must first take it out with /table use.")
        await shelves.share(int(spine.key), shared)
        who = "every referee in this server" if shared else "only you, and the referees of games that use it"
        await whisper(interaction, f"**{plain(spine.name)}** can be read by {who}.")

    @group.command(description="Change a table’s rows, or make your own copy of a built-in one")
    @app_commands.describe(table=WHICH)
    async def edit(self, interaction: Interaction, table: Name) -> None:
        sitting = await self.authorise(interaction)
        spine = await self.named_table(interaction, table)
        if spine.owner:
            await self.changeable_table(interaction, spine.key)
        await self.imports.ask_for_edit(interaction, spine, sitting.library.open(sitting.game.server, spine.key).table)

    @group.command(description="Download a table, to edit and import again")
    @app_commands.describe(table=WHICH, format="CSV for a spreadsheet, or Markdown")
    async def export(self, interaction: Interaction, table: Name, format: Literal["csv", "md"] = "csv") -> None:
        sitting = await self.authorise(interaction)
        found = sitting.library.open(sitting.game.server, (await self.named_table(interaction, table)).key).table
        await think(interaction)
        data = await asyncio.to_thread(lambda: to_csv(found) if format == "csv" else to_markdown(found).encode())
        stem = "-".join(re.findall(r"\w+", found.name)) or "table"
        await hand_over(interaction, f"**{plain(found.name)}**", f"{stem}.{format}", data)

    @group.command(description="Delete a table, after you confirm")
    @app_commands.describe(table=WHICH)
    async def delete(self, interaction: Interaction, table: Name) -> None:
        await self.authorise(interaction)
        spine = await self._deletable(interaction, (await self.named_table(interaction, table)).key)
        text = f"### Delete {plain(spine.name)}?"
        if uses := await self.games.library.shelves.used_in(int(spine.key)):
            places = listed(f"{place} in {f'<#{scope}>' if scope > 0 else 'the whole server'}" for scope, place in uses)
            text += f"\nIt is in use for {clip(places, 3000)}. The usual table will take its place."
        buttons = [button("Delete", "forget", spine.key, style=ButtonStyle.danger), button("Cancel", "discard", 0)]
        await whisper(interaction, card(text, buttons, colour=RED))

    @show.autocomplete("table")
    @roll.autocomplete("table")
    @use.autocomplete("table")
    @share.autocomplete("table")
    @edit.autocomplete("table")
    @export.autocomplete("table")
    @delete.autocomplete("table")
    async def suggest_table(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @use.autocomplete("place")
    async def suggest_place(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest.choices(typed, self.games.library.places)

    async def turn_list(self, interaction: Interaction, page: str) -> None:
        await interaction.response.edit_message(view=await self._list(interaction, int(page)))

    async def turn_rows(self, interaction: Interaction, key: str, page: str) -> None:
        await self.authorise(interaction)
        spine = await self.keyed_table(interaction, key)
        await interaction.response.edit_message(view=self._rows(interaction, spine, int(page)))

    async def use_here(self, interaction: Interaction, place: str, key: str = "") -> None:
        await self.authorise(interaction)
        spine = await self.keyed_table(interaction, key or chosen(interaction)[0])
        await self._use(interaction, spine, where(interaction)[0], place)
        text = f"This game now rolls on **{plain(spine.name)}** for {place}. Try `/encounter`."
        await interaction.response.edit_message(view=card(text))

    async def confirm_delete(self, interaction: Interaction, key: str) -> None:
        await self.authorise(interaction)
        spine = await self._deletable(interaction, key)
        await self.games.library.shelves.delete(int(key))
        await interaction.response.edit_message(view=card(f"**{plain(spine.name)}** has been deleted."))

    async def _list(self, interaction: Interaction, page: int) -> ui.LayoutView:
        sitting = await self.authorise(interaction)
        library, game, user = sitting.library, sitting.game, interaction.user.id
        in_use = library.shelves.uses(-game.server) | library.shelves.uses(game.id)
        return list_card(await library.visible(game.server, user), in_use, user, page)

    def _rows(self, interaction: Interaction, spine: Spine, page: int) -> ui.LayoutView:
        return table_card(self.games.library.open(where(interaction)[1], spine.key).table, spine.key, page)

    async def _use(self, interaction: Interaction, spine: Spine, scope: int, place: str) -> None:
        await self.games.library.shelves.use(where(interaction)[1], scope, place, spine.key)

    async def _deletable(self, interaction: Interaction, key: str) -> Spine:
        spine = await self.keyed_table(interaction, key)
        moderating = spine.owner and spine.shared and interaction.permissions.manage_guild
        return spine if moderating else await self.changeable_table(interaction, key)


def _own(interaction: Interaction, spine: Spine) -> Spine:
    if spine.owner != interaction.user.id:
        raise Refusal("Only a table’s owner can share it or make it private." if spine.owner else "That is built in.")
    return spine
