"""Bringing tables in: read, preview, and store only once the referee confirms."""

import asyncio
from collections.abc import Collection

import discord
from msgspec import Struct

from bot.alarm import now
from bot.cards.layout import card, field, form, route
from bot.cards.tables import preview_card, stored_card
from bot.cogs.base import Cog, Handler, Interaction, where
from bot.library import place_of
from bot.replies import filled_in, think, whisper
from bot.store.shelves import Spine
from bot.table_reader import read_apart
from rules.creature import name_key
from rules.refusal import Refusal
from rules.table import Table
from tables.limits import MAX_FILE_BYTES, MAX_NAME, Reading, check_limit
from tables.writing import to_markdown

FORM_LIMIT = 4000
PREVIEW_LIFE = 30 * 60
MAX_PREVIEWS = 20


class Preview(Struct, frozen=True):
    reading: Reading
    replaced: Collection[str]
    editing: str
    """The key of the stored table that this is an edit of."""
    made: float


class TableImports(Cog):
    """Its commands are declared with the rest of `/table`."""

    async def cog_load(self) -> None:
        self.previews: dict[int, Preview] = {}
        self.readers = asyncio.Semaphore(2)

    def routes(self) -> dict[str, Handler]:
        return {"pasted": self.pasted, "preview": self.turn_page, "import": self.confirm, "discard": self.discard}

    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.authorise(interaction)
        check_limit(file.size, MAX_FILE_BYTES, "bytes (2 MB)")
        await think(interaction)
        await self._preview(interaction, await file.read(), file.filename)

    async def ask_for_paste(self, interaction: Interaction) -> None:
        await self.authorise(interaction)
        fields = {
            "Name": field("name", hint="Used unless the text has a title", limit=MAX_NAME, required=False),
            "The table": field("text", hint="1-3 2d4 goblins\n4-5 An ogre\n6 A cave-in", limit=FORM_LIMIT),
        }
        await interaction.response.send_modal(form("Paste a table", route("pasted", ""), fields))

    async def ask_for_edit(self, interaction: Interaction, spine: Spine, table: Table) -> None:
        # Each row takes several characters, so a long table is refused without being written out.
        if spine.length > FORM_LIMIT // 4 or len(text := to_markdown(table)) > FORM_LIMIT:
            raise Refusal("That table is too long for Discord’s form. Use /table export, edit the file, and import it.")
        fields = {"The table": field("text", text, limit=FORM_LIMIT)}
        title = "Edit the table" if spine.owner else "Edit a copy of your own"
        await interaction.response.send_modal(form(title, route("pasted", spine.key * bool(spine.owner)), fields))

    async def pasted(self, interaction: Interaction, editing: str) -> None:
        await self.authorise(interaction)
        answers = filled_in(interaction)
        name = (await self.changeable_table(interaction, editing)).name if editing else answers.get("name")
        await think(interaction)
        await self._preview(interaction, answers["text"].encode(), f"{name or 'Pasted table'}.txt", editing)

    async def turn_page(self, interaction: Interaction, ticket: str, page: str) -> None:
        await self.authorise(interaction)
        preview = self._waiting(ticket)
        await interaction.response.edit_message(
            view=preview_card(preview.reading, preview.replaced, int(ticket), int(page))
        )

    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        sitting, preview = await self.authorise(interaction), self._waiting(ticket)
        server, owner, shelves = sitting.game.server, interaction.user.id, self.games.library.shelves
        tables = preview.reading.tables
        if preview.editing:
            spine = await self.changeable_table(interaction, preview.editing)
            await self._guard_links(interaction, spine, tables[0])
            await shelves.rewrite(int(spine.key), tables[0])
            owner = spine.owner
        else:
            await shelves.put(server, owner, tables)
        self.previews.pop(int(ticket), None)
        stored = {spine.name: spine for spine in await shelves.spines(server) if spine.owner == owner}
        view = stored_card([stored[table.name] for table in tables], place_of(sitting.game.scene))
        await interaction.response.edit_message(view=view)

    async def discard(self, interaction: Interaction, ticket: str) -> None:
        self.previews.pop(int(ticket), None)
        await interaction.response.edit_message(view=card("Cancelled. Nothing has changed."))

    async def _preview(self, interaction: Interaction, data: bytes, filename: str, editing: str = "") -> None:
        visible = (await self.games.library.visible(where(interaction)[1], interaction.user.id)).values()
        async with self.readers:
            reading = await read_apart(data, filename, {name_key(spine.name) for spine in visible})
        if editing and len(reading.tables) > 1:
            raise Refusal(f"That reads as {len(reading.tables)} tables, and an edit makes one. Use /table paste.")
        replaced = {name_key(spine.name) for spine in visible if spine.owner == interaction.user.id}
        if editing:
            replaced = {name_key(reading.tables[0].name)}
        alive = [(ticket, preview) for ticket, preview in self.previews.items() if preview.made + PREVIEW_LIFE > now()]
        self.previews = dict([*alive, (interaction.id, Preview(reading, replaced, editing, now()))][-MAX_PREVIEWS:])
        await whisper(interaction, preview_card(reading, replaced, interaction.id, 0))

    def _waiting(self, ticket: str) -> Preview:
        if preview := self.previews.get(int(ticket)):
            return preview
        raise Refusal("That preview has been used or has expired. Import the table again.")

    async def _guard_links(self, interaction: Interaction, spine: Spine, edited: Table) -> None:
        """Links are followed among the owner's tables, so a new one could let a fellow referee read a private table."""
        library, server = self.games.library, where(interaction)[1]
        if spine.owner == interaction.user.id:
            return
        readable = {name_key(one.name) for one in (await library.visible(server, 0)).values()}
        old = library.open(server, spine.key).table.links()
        if new := [name for name in edited.links() - old if name_key(name) not in readable]:
            raise Refusal(f"Only this table’s owner can add a link to “{new[0]}”, as it is not shared or built in.")
