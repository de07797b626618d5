"""Rolling on a table, and putting one to use."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cards import routes
from bot.cards.layout import card
from bot.cards.tables import rolled_card
from bot.cogs.base import Name, command
from bot.cogs.tables.base import WHICH, TableCog, group
from bot.game import library, policy
from bot.game.library import TableInfo
from bot.game.notices import TableRolled
from bot.game.policy import Right
from bot.game.transaction import GameTransaction
from bot.interactions import autocomplete, permissions
from bot.interactions.reading import chosen, member_of, where
from bot.interactions.replies import Interaction, reply_privately, update
from bot.interactions.router import handles
from bot.store import tables as store
from bot.text.escaping import escape
from bot.text.words import listed
from rules.exploration.wandering import TABLE_J
from rules.rolling.memory import follow_unique_rows

NAME_ONLY_WEATHER = (
    "Its rows are kept from the players, who will hear only of fog and thunderstorms. "
    "To give them the rest, press **Read aloud to players** in `/table show`."
)


class Using(TableCog):
    @command("Roll on a table, without starting an encounter", group)
    @app_commands.describe(
        table=WHICH,
        modifier="Added to the roll; a total past either end takes the end row",
        public="Also post the result in the channel, as players would see it",
    )
    async def roll(
        self, interaction: Interaction, table: Name, modifier: Range[int, -10_000, 10_000] = 0, public: bool = False
    ) -> None:
        await self.authorise(interaction)
        info = await self.named(interaction, table)
        if public:
            permissions.require_posting(interaction)
        async with self.edit(interaction, Right.REFEREE) as tx:
            roller = tx.wandering().roller(tx.situation)
            groups = roller.groups(tx.library.open(info.key), modifier)
            tx.game.crossed = follow_unique_rows(tx.game.crossed, (), groups)
            if public:
                # Anyone can read the options of a command that was answered publicly, so this goes by the outbox.
                titles = tuple("" if one.waits else one.title for one in groups) or ("nothing",)
                tx.post(TableRolled(titles))
                result = listed(title or "something" for title in titles)
                tx.log(f"{interaction.user.display_name} rolls on a table: {result}.")
        await reply_privately(interaction, rolled_card(groups, roller.drawing.path))

    @command("Roll on a table in place of a built-in one", group)
    @app_commands.describe(
        table="Which table (leave out to go back to the usual one)",
        place="A terrain, a dungeon level, Table J or the weather (otherwise where the party is now)",
        scope="For this game, or for every game in the server, which also shares the table",
    )
    async def use(
        self,
        interaction: Interaction,
        table: Name | None = None,
        place: Name | None = None,
        scope: Literal["game", "server"] = "game",
    ) -> None:
        everywhere = scope == "server"
        if everywhere:
            policy.require_manager(member_of(interaction))
        tx = await self.authorise(interaction)
        use = autocomplete.pick(place, library.uses(), "place") if place else tx.place.key
        info = await self.named(interaction, table) if table else None
        if everywhere:
            await self._use_everywhere(interaction, tx, info, use)
        else:
            await self._use_here(interaction, tx, info, use)
        what = f"**{escape(info.name)}**" if info else "no table of its own"
        text = f"{'The server' if everywhere else 'This game'} now has {what} for {_label(tx, use)}."
        if use != library.WEATHER:
            # A narrower choice, or the server's, may still come first.
            tx = self.read(interaction)
            first = tx.library.name_of(tx.library.key_for(tx.situation, chaos=use == TABLE_J))
            when = "For Chaos" if use == TABLE_J else "Where the party is now"
            text += f"\n-# {when}, this game rolls on {escape(first)}."
        elif info and not (await self.open(interaction, info)).aloud:
            text += f"\n{NAME_ONLY_WEATHER}"
        await reply_privately(interaction, text)

    @roll.autocomplete("table")
    @use.autocomplete("table")
    async def suggest_used(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @use.autocomplete("place")
    async def suggest_use(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return autocomplete.choices(typed, library.uses())

    @handles
    async def use_stored(self, interaction: Interaction, route: routes.UseTable) -> None:
        tx, info = await self.authorise(interaction), await self.keyed(interaction, route.key or chosen(interaction))
        await self._use_here(interaction, tx, info, route.place)
        text = f"This game now rolls on **{escape(info.name)}** for {_label(tx, route.place)}. Try `/encounter`."
        await update(interaction, card(text))

    async def _use_here(self, interaction: Interaction, tx: GameTransaction, info: TableInfo | None, use: str) -> None:
        if info:
            here = {*self.games.tables.uses(tx.scope).values(), tx.place.table, tx.place.night}
            policy.require_using(member_of(interaction), info, already_here=info.key in here)
        # Until it is stored, a new thread goes by its channel's choices.
        await self.games.store_game(*where(interaction))
        async with self.games.database.transaction(tx.game.server) as sql:
            store.use(sql, tx.game.server, tx.game.id, use, info.key if info else None)

    async def _use_everywhere(
        self, interaction: Interaction, tx: GameTransaction, info: TableInfo | None, use: str
    ) -> None:
        server = tx.game.server
        if info and not info.shared:
            policy.require_owning(member_of(interaction), info, "share it")
        await self.games.store_server(server)
        async with self.games.database.transaction(server) as sql:
            store.use(sql, server, -server, use, info.key if info else None)
            if info and not info.shared:
                store.share(sql, info.key, True)


def _label(tx: GameTransaction, use: str) -> str:
    if use in library.uses():
        return use
    return escape(tx.place.name) if use == tx.place.key else "that place"
