"""`/log`: what has happened."""

from functools import partial

from discord import ui

from bot.background.exports import export_log
from bot.background.worker import EXPORTING_SECONDS
from bot.cards import routes
from bot.cards.log import PER_PAGE, log_card
from bot.cogs.base import Cog, command
from bot.game import policy
from bot.interactions.reading import member_of
from bot.interactions.replies import Interaction, hand_over, reply_privately, think, update
from bot.interactions.router import handles
from bot.store import log as game_log

SMALL_LOG = 200


class Log(Cog):
    @command("Read what has happened in this game, or export it")
    async def log(self, interaction: Interaction) -> None:
        await reply_privately(interaction, await self._page(interaction, 0))

    @handles
    async def turn_page(self, interaction: Interaction, route: routes.ShowLog) -> None:
        await update(interaction, await self._page(interaction, route.page))

    @handles
    async def export(self, interaction: Interaction, route: routes.ExportLog) -> None:
        await think(interaction)
        tx = self.read(interaction)
        secrets = policy.is_referee(member_of(interaction), tx.game, tx.server)
        about = "The log, with its secrets." if secrets else "The players’ log."
        async with self.services.worker.folder() as folder:
            job = partial(export_log, self.games.database.path, tx.game.id, secrets, folder, interaction.filesize_limit)
            for path in await self.work(interaction, job, seconds=EXPORTING_SECONDS, small=tx.game.logged < SMALL_LOG):
                await hand_over(interaction, about, path.name, path)

    async def _page(self, interaction: Interaction, page: int) -> ui.LayoutView:
        tx = self.read(interaction)
        secrets = policy.is_referee(member_of(interaction), tx.game, tx.server)
        async with self.in_turn(interaction):
            lines = await game_log.latest(
                self.games.database, tx.game.id, secrets=secrets, skip=page * PER_PAGE, limit=PER_PAGE + 1
            )
        return log_card(lines, page, secrets=secrets)
