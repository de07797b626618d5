"""What the parts of `/table` share."""

from discord import app_commands, ui
from msgspec import json

from bot.background.table_jobs import Known
from bot.cards.imports import preview_card
from bot.cards.tables import Browsing
from bot.cogs.base import Cog, Services
from bot.cogs.tables.previews import Preview, Previews
from bot.game import policy
from bot.game.library import TableInfo
from bot.game.transaction import GameTransaction
from bot.interactions import autocomplete
from bot.interactions.reading import member_of, server_of
from bot.interactions.replies import Interaction
from bot.store.packing import unpack
from bot.text.rows import creature_of
from rules.creature import Creature, name_key
from rules.rolling.plays import Plays
from rules.rolling.table import Table
from tables.builtin import built_in

WHICH = "Which table"

group = app_commands.Group(name="table", description="Encounter tables: the built-in ones, and your own")


class TableCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.previews = Previews()

    @Cog.listener()
    async def on_data_erased(self, server: int, user: int | None) -> None:
        self.previews.forget(server, user)

    async def named(self, interaction: Interaction, typed: str) -> TableInfo:
        tables = (await self.catalogue(interaction)).tables
        return tables[autocomplete.pick(typed, tables, "table")]

    async def keyed(self, interaction: Interaction, key: str) -> TableInfo:
        return (await self.catalogue(interaction)).table(key)

    async def open(self, interaction: Interaction, info: TableInfo) -> Table:
        if not info.owner:
            return built_in().require(info.key).table
        async with self.in_turn(interaction):
            return unpack(info.name, self.games.tables.body(info.key))

    async def body(self, interaction: Interaction, info: TableInfo) -> bytes:
        """The table as it is stored, for the worker."""
        if not info.owner:
            return json.encode(await self.open(interaction, info))
        async with self.in_turn(interaction):
            return self.games.tables.body(info.key)

    def preview(self, interaction: Interaction, ticket: int) -> Preview:
        return self.previews.get(ticket, interaction.user.id, self.games.now())

    async def known(self, interaction: Interaction, changing: TableInfo | None) -> Known:
        """What a new table's rows can refer to, or those of a stored one that is being changed."""
        store, server, user = self.games.tables, server_of(interaction), interaction.user.id
        owner = changing.owner if changing else user
        creatures = set(await store.creature_names(server, owner))
        if changing and owner != user:
            # Whether a name reads as a link would tell a fellow referee what private tables the owner has.
            return Known(store.links(changing.key), creatures, guest=True)
        names = {name_key(info.name) for info in await store.infos(server) if info.shared or info.owner == owner}
        return Known({*names, *built_in().tables, *await store.former_names(server, owner)}, creatures)

    async def browse(self, interaction: Interaction, tx: GameTransaction, ticket: int, key: str) -> Browsing:
        """A table in a preview or, with no ticket, a stored one."""

        def creature(plays: Plays) -> Creature:
            own = tx.stored.creature(tx.game.server, owner, plays.name) if plays.takes_own_figures else None
            return creature_of(plays, own)

        if ticket:
            preview = self.preview(interaction, ticket)
            owner, packed = preview.owner, preview.offer.tables[int(key)]
            async with self.in_turn(interaction):
                return Browsing(ticket, key, 0, unpack(packed.name, packed.body), creature, may_change=True)
        info = await self.keyed(interaction, key)
        owner, may_change = info.owner, policy.may_change(member_of(interaction), info)
        marks = set(tx.game.crossed.get(key, ()))
        return Browsing(0, key, info.revision, await self.open(interaction, info), creature, may_change, marks)

    async def preview_page(
        self, interaction: Interaction, tx: GameTransaction, ticket: int, page: int = 0
    ) -> ui.LayoutView:
        preview = self.preview(interaction, ticket)
        only = await self.browse(interaction, tx, ticket, "0") if len(preview.offer.tables) == 1 and not page else None
        return preview_card(preview.offer, preview.replaced, ticket, page, only, overtaken=preview.overtaken)
