"""`/place`: the referee's own places."""

from discord import app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.cards import routes
from bot.cards.places import place_card, places_card
from bot.cogs.base import Cog, Name, command
from bot.cogs.scene import log_scene, move
from bot.game import policy
from bot.game.library import OwnPlace
from bot.game.policy import Right
from bot.game.transaction import GameTransaction
from bot.interactions import autocomplete
from bot.interactions.reading import chosen, member_of
from bot.interactions.replies import Interaction, reply_privately, update
from bot.interactions.router import handles
from bot.parsing.checks import parse_check
from bot.parsing.options import means_usual, parse_distance
from bot.store import tables as store
from bot.store.catalogue import Catalogue
from bot.store.sharing import changing_places, leave
from bot.text.escaping import escape
from bot.text.words import counted
from rules.refusal import Refusal
from tables.builtin import built_in, terrains
from tables.importing.places.terrains import terrain_of

Text = Range[str, 1, 200]


class Places(Cog):
    group = app_commands.Group(name="place", description="Places of your own, each with its tables and its check")

    @command("Make a place, or change one", group, "set")
    @app_commands.describe(
        name="What the place is called. Players see the name of a new one",
        terrain="What kind of country it is",
        table="The table that it rolls on (otherwise its terrain’s)",
        night="The table that it rolls on at night, or none",
        check="Such as 1 in 6 every 2 turns, 18+ on d20 every 4 hours, none, or usual",
        distance="The dice for sighting distance, such as 2d6x10 yards, or usual",
    )
    @app_commands.choices(terrain=[Choice(name=name, value=name) for name in terrains()])
    async def set_place(
        self,
        interaction: Interaction,
        name: Range[str, 1, 80],
        terrain: str | None = None,
        table: Name | None = None,
        night: Name | None = None,
        check: Text | None = None,
        distance: Text | None = None,
    ) -> None:
        tx, seen, member = await self.authorise(interaction), await self.catalogue(interaction), member_of(interaction)
        if not name.strip():
            raise Refusal("no-name", "Give the place a name.")
        old = seen.places.get(autocomplete.find(name, seen.places) or "")
        owner, place = member.player, OwnPlace(" ".join(name.split()), "", named=True)
        if old and policy.may_change(member, old):
            owner, place = old.owner, old.place
        if table:
            place = replace(place, table=_table_key(table, seen, owner))
        if night:
            place = replace(place, night=_table_key(night, seen, owner))
        # Underground, the Hall of the Mountain King is no mountain.
        by_name = "" if tx.place.terrain.underground else terrain_of(name)
        likely = place.table if place.table in terrains() else by_name or tx.place.terrain.key
        place = replace(place, terrain=terrain or place.terrain or likely)
        if check:
            place = replace(place, check=None if means_usual(check) else parse_check(check, _period(tx, place)))
        if distance:
            place = replace(place, distance=None if means_usual(distance) else parse_distance(distance))
        async with changing_places(self.games, tx.server, member) as sql:
            [info] = store.put_places(sql, tx.game.server, owner, [place])
            if not policy.may_change(member, info):
                raise Refusal("not-owner", "That would share the place, which only its owner can do.")
            if table or night:
                # An earlier `/table use` here would otherwise still come first.
                store.use(sql, tx.game.server, tx.game.id, info.key, None)
        await reply_privately(interaction, place_card(tx, member, info, {}))

    @command("List the places that you can use", group, "list")
    async def list_places(self, interaction: Interaction) -> None:
        tx = await self.authorise(interaction)
        await reply_privately(interaction, places_card(tx, (await self.catalogue(interaction)).places, 0))

    @command("Delete a place. Its tables stay", group)
    @app_commands.describe(name="Which place")
    async def delete(self, interaction: Interaction, name: Name) -> None:
        tx, places = await self.authorise(interaction), (await self.catalogue(interaction)).places
        info = places[autocomplete.pick(name, places, "place")]
        policy.require_deleting(member_of(interaction), info)
        there = await self.games.tables.games_in(info.id)
        for game in there:
            await leave(self.games, tx.game.server, game, info)
        async with self.games.database.transaction(tx.game.server) as sql:
            store.delete_place(sql, tx.game.server, info.id)
        text = f"**{escape(info.place.name)}** has been deleted."
        if there:
            text += f" In {counted(len(there), 'game')}, the party is now in the built-in {info.place.terrain}."
        await reply_privately(interaction, text)

    @set_place.autocomplete("name")
    @delete.autocomplete("name")
    async def suggest_place(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        if not self.may_referee(interaction):
            return []
        return autocomplete.choices(typed, (await self.catalogue(interaction)).places)

    @set_place.autocomplete("table")
    @set_place.autocomplete("night")
    async def suggest_table(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @handles
    async def turn_page(self, interaction: Interaction, route: routes.ListPlaces) -> None:
        tx = await self.authorise(interaction)
        await update(interaction, places_card(tx, (await self.catalogue(interaction)).places, route.page))

    @handles
    async def go_there(self, interaction: Interaction, route: routes.GoThere) -> None:
        seen = await self.catalogue(interaction)
        async with self.edit(interaction, Right.REFEREE) as tx:
            info = seen.place(route.place or int(chosen(interaction)))
            move(member_of(interaction), tx, info)
            log_scene(tx)
        await update(interaction, place_card(tx, member_of(interaction), info, seen.places))

    @handles
    async def set_terrain(self, interaction: Interaction, route: routes.SetTerrain) -> None:
        tx, seen = await self.authorise(interaction), await self.catalogue(interaction)
        info = seen.place(route.place)
        policy.require_changing(member_of(interaction), info)
        place = replace(info.place, terrain=terrains()[chosen(interaction)].key)
        async with changing_places(self.games, tx.server, member_of(interaction)) as sql:
            [info] = store.put_places(sql, tx.game.server, info.owner, [place])
        await update(interaction, place_card(tx, member_of(interaction), info, seen.places))


def _period(tx: GameTransaction, place: OwnPlace) -> int:
    """The minutes between its checks as things stand, for a check that is typed with no period."""
    if place.check and place.check.made:
        return place.check.minutes
    usual = built_in().place(place.terrain)
    return tx.rules.check(usual.terrain.pace, usual).minutes


def _table_key(typed: str, seen: Catalogue, owner: int) -> str:
    if not autocomplete.find(typed, seen.tables) and (means_usual(typed) or typed.strip().lower() == "none"):
        return ""
    info = seen.tables[autocomplete.pick(typed, seen.tables, "table")]
    policy.require_lending(owner, info)
    return info.key
