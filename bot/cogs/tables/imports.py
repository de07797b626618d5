"""Bringing tables in: from a file or a form to a preview. Nothing is stored here."""

import logging
from functools import partial
from pathlib import PurePath

import discord
from discord import app_commands
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.background.table_jobs import read_file
from bot.cards import routes
from bot.cards.imports import Offer
from bot.cards.layout import field, form
from bot.cogs.base import Name, command
from bot.cogs.tables.base import WHICH, TableCog, group
from bot.cogs.tables.confirming import note_what_is_replaced, require_leave_to_edit
from bot.cogs.tables.offered_places import offered_places
from bot.cogs.tables.previews import LIFE, Preview
from bot.game import policy
from bot.game.library import TableInfo
from bot.game.transaction import GameTransaction
from bot.interactions.reading import filled_in, member_of
from bot.interactions.replies import NO_ANSWER, Interaction, open_form, reply_privately, think, update
from bot.interactions.router import handles
from rules.refusal import Refusal
from tables.export import to_markdown
from tables.importing.limits import MAX_FILE_BYTES, MAX_NAME, check_limit

FORM_LIMIT = 4000
AROUND_A_ROW = len("| 1 |  |\n")
LARGEST_THAT_MAY_FIT = 50 * FORM_LIMIT
"""In bytes as stored, where each row has its reading too."""

log = logging.getLogger(__name__)


class Importing(TableCog):
    @command("Bring in tables from a file, after a private preview", group, "import")
    @app_commands.describe(file="Markdown, text, CSV, xlsx, or a Foundry, Roll20 or 5etools export")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        tx = await self.authorise(interaction)
        check_limit(file.size, MAX_FILE_BYTES, "bytes (2 MB)")
        await think(interaction)
        await self._read(interaction, tx, await _download(file), _uploaded_name(file))

    @command("Bring in a table by pasting it, after a private preview", group)
    async def paste(self, interaction: Interaction) -> None:
        await self.authorise(interaction)
        fields = {
            "Name": field("name", hint="Optional", limit=MAX_NAME, required=False),
            "The table": field("text", hint="1-3 2d4 goblins\n4-5 An ogre\n6 A cave-in", limit=FORM_LIMIT),
        }
        await open_form(interaction, form("Paste a table", routes.Pasted(), fields))

    @command("Change a table’s rows, or make your own copy of a built-in one", group, "edit")
    @app_commands.describe(table=WHICH)
    async def edit_table(self, interaction: Interaction, table: Name) -> None:
        await self.authorise(interaction)
        info = await self.named(interaction, table)
        title, route = "Edit a copy of your own", routes.Pasted()
        if info.owner:
            policy.require_changing(member_of(interaction), info)
            title, route = "Edit the table", routes.Pasted(info.key, info.revision)
        text = field("text", await self._editable(interaction, info), limit=FORM_LIMIT)
        await open_form(interaction, form(title, route, {"The table": text}))

    @edit_table.autocomplete("table")
    async def suggest_edited(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.table_choices(interaction, typed)

    @handles
    async def pasted(self, interaction: Interaction, route: routes.Pasted) -> None:
        tx, answers = await self.authorise(interaction), filled_in(interaction)
        editing = replace(await self.keyed(interaction, route.key), revision=route.revision) if route.key else None
        filename = f"{editing.name if editing else 'Pasted table'}.txt"
        await think(interaction)
        await self._read(interaction, tx, answers["text"].encode(), filename, answers.get("name", ""), editing)

    @handles
    async def turn_preview(self, interaction: Interaction, route: routes.ShowPreview) -> None:
        tx = await self.authorise(interaction)
        await update(interaction, await self.preview_page(interaction, tx, route.ticket, route.page))

    async def _editable(self, interaction: Interaction, info: TableInfo) -> str:
        # Writing out a long table only to refuse it would hold up every other game.
        may_fit = info.length * AROUND_A_ROW <= FORM_LIMIT and info.size <= LARGEST_THAT_MAY_FIT
        if not may_fit or len(text := to_markdown(await self.open(interaction, info))) > FORM_LIMIT:
            raise Refusal(
                "too-long-to-edit",
                "That table is too long for Discord’s form. Use /table export, edit the file, and import it.",
            )
        return text

    async def _read(
        self,
        interaction: Interaction,
        tx: GameTransaction,
        data: bytes,
        filename: str,
        name: str = "",
        editing: TableInfo | None = None,
    ) -> None:
        known = await self.known(interaction, editing)
        edited = await self.body(interaction, editing) if editing and known.guest else b""
        job = partial(read_file, data, filename, known, name, edited)
        tables, problems, suggested = await self.work(interaction, job)
        if editing and len(tables) > 1:
            raise Refusal(
                "several-tables", f"That reads as {len(tables)} tables, and an edit makes one. Use /table paste."
            )
        member, seen, now = member_of(interaction), await self.catalogue(interaction), self.games.now()
        if editing:
            require_leave_to_edit(member, seen.table(editing.key), tables[0], self.games.tables)
        places, unread = offered_places(() if editing else suggested, tx.place.terrain, seen.places_of(member.player))
        offer = Offer(tables, (*problems, *unread), places)
        preview = Preview(tx.game.server, member.player, offer, now + LIFE, editing)
        note_what_is_replaced(preview, seen)
        self.previews.keep(interaction.id, preview, now)
        await reply_privately(interaction, await self.preview_page(interaction, tx, interaction.id))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except NO_ANSWER as error:
        log.warning("Could not download an attachment: %r", error)
        cause = f"it gave error {error.status}" if isinstance(error, discord.HTTPException) else "it did not answer"
        raise Refusal(
            "download-failed", f"I could not download that file from Discord: {cause}. Upload it again."
        ) from None


def _uploaded_name(file: discord.Attachment) -> str:
    """Discord rewrites a file's name, and keeps the one that was uploaded as its title."""
    suffix = PurePath(file.filename).suffix
    return file.title.removesuffix(suffix) + suffix if file.title else file.filename
