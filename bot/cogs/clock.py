"""Time: `/game`, `/turn`, `/travel`, `/check`, and the tracker's buttons."""

from discord import app_commands
from discord.app_commands import Range

from bot.cards import routes
from bot.cards.layout import card
from bot.cards.panel import draft_card
from bot.cogs.base import Cog, command
from bot.cogs.encounter import SECRET
from bot.game import encounters, outbox, passing, policy
from bot.game.notices import Card, Tracker
from bot.game.policy import Right
from bot.game.transaction import GameTransaction
from bot.interactions.reading import member_of
from bot.interactions.replies import Interaction, reply_privately, reply_publicly
from bot.interactions.router import OutOfDate, handles
from bot.text import clock
from bot.text.escaping import escape
from bot.text.notices import lost
from rules.exploration.check import GAME_DAY, GAME_HOUR, Pace
from rules.exploration.journey import Passage
from rules.refusal import Refusal

MAX_AT_ONCE = 48
MOVED_ON = "Time has moved on since that button, so nothing was rolled. /game brings down the tracker."


class Clock(Cog):
    @command("Bring down the game’s tracker: where and when the party is, its lights, and the way on")
    async def game(self, interaction: Interaction) -> None:
        async with self.edit(interaction) as tx:
            outbox.bring_down(tx, Tracker())
            outbox.by_reply(tx, Tracker())
        await self.show(interaction, tx)

    @command("Make a check for an encounter now, without moving the clock")
    @app_commands.describe(times="How many checks to make, stopping at a hit", secret=SECRET)
    async def check(
        self, interaction: Interaction, times: Range[int, 1, MAX_AT_ONCE] = 1, secret: bool = False
    ) -> None:
        await self._pass(interaction, Pace.TRAVEL, times, secret=secret)

    @command("End a dungeon turn: burn the lights, and check for an encounter")
    @app_commands.describe(count="How many turns to end, stopping at a hit", secret=SECRET)
    async def turn(self, interaction: Interaction, count: Range[int, 1, MAX_AT_ONCE] = 1, secret: bool = False) -> None:
        await self._pass(interaction, Pace.TURNS, count, secret=secret)

    @command("Travel, making each check and stopping at a hit: the rest of the journey, or else a day")
    @app_commands.describe(
        hours="How many hours to travel", days="How many days to travel, up to a year", secret=SECRET
    )
    async def travel(
        self,
        interaction: Interaction,
        hours: Range[int, 0, None] | None = None,
        days: Range[int, 0, None] | None = None,
        secret: bool = False,
    ) -> None:
        minutes = (hours or 0) * GAME_HOUR + (days or 0) * GAME_DAY
        if not minutes and (hours, days) != (None, None):
            raise Refusal("no-journey", "That is no time at all. Give at least an hour, or leave both options out.")
        await self._pass(interaction, Pace.JOURNEY, minutes, secret=secret)

    @handles
    async def go_on(self, interaction: Interaction, route: routes.PassTime) -> None:
        passage = None
        async with self.edit(interaction, Right.PLAY if route.resting else Right.RUN) as tx:
            if route.minute != tx.game.clock.minutes or (route.resting and not tx.game.clock.rest_due):
                raise OutOfDate("time-moved-on", MOVED_ON)
            if encounters.move_on(tx):
                self.answer_with(interaction, tx, Card())
            else:
                passage = passing.pass_time(tx, route.pace, None, resting=route.resting)
                passing.answer(tx, passage, on_tracker=self.clicked(interaction, tx, Tracker()))
        await self.show(interaction, tx)
        if passage:
            await tell_if_lost(interaction, tx, passage)

    @handles
    async def light(self, interaction: Interaction, route: routes.Kindle) -> None:
        async with self.edit(interaction) as tx:
            if route.lit != tx.game.clock.lit:
                raise OutOfDate("already-lit", "A light has been lit since that button. Press again for another.")
            tx.situation = tx.situation.kindled(route.light)
            tx.log(f"{interaction.user.display_name} lights a {route.light}.")
            self._answer_with_tracker(interaction, tx)
        await self.show(interaction, tx)

    @handles
    async def douse(self, interaction: Interaction, route: routes.Douse) -> None:
        async with self.edit(interaction) as tx:
            if tx.game.clock.lights:
                tx.situation = tx.situation.doused()
                tx.log(f"{interaction.user.display_name} puts out the lights.")
            self._answer_with_tracker(interaction, tx)
        await self.show(interaction, tx)

    def _answer_with_tracker(self, interaction: Interaction, tx: GameTransaction) -> None:
        tx.game.news = None
        self.answer_with(interaction, tx, Tracker())

    async def _pass(self, interaction: Interaction, pace: Pace, amount: int, *, secret: bool) -> None:
        draft = None
        async with self.edit(interaction, Right.REFEREE if secret else Right.RUN) as tx:
            if not secret:
                encounters.move_on(tx)
            passage = passing.pass_time(tx, pace, amount, secret=secret)
            if not secret:
                passing.answer(tx, passage)
            else:
                passing.tell_of_secret(tx, passage.stretch)
                if encounter := passing.encounter_of(passage):
                    draft = encounters.keep_draft(tx, encounter, interaction.id)
        if tx.replying:
            await self.show(interaction, tx)
        elif draft:
            await reply_privately(interaction, draft_card(draft, tx.situation))
        else:
            quiet = card(escape(clock.passing(passage.stretch), 1500))
            await (reply_privately if secret else reply_publicly)(interaction, quiet)
        await tell_if_lost(interaction, tx, passage)


async def tell_if_lost(interaction: Interaction, tx: GameTransaction, passage: Passage) -> None:
    if passage.lost and policy.is_referee(member_of(interaction), tx.game, tx.server):
        await reply_privately(interaction, f"🧭 {lost(passage.lost)}")
