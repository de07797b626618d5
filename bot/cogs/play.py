"""The players' side of an encounter: the card's buttons, and `/surprise`."""

from bot.cards import routes
from bot.cards.layout import card
from bot.cards.panel import panel
from bot.cards.posts import card_url
from bot.cogs.base import Cog, command
from bot.game import encounters, policy
from bot.game.notices import Card
from bot.interactions.reading import member_of
from bot.interactions.replies import Interaction, reply_privately, reply_publicly
from bot.interactions.router import OutOfDate, handles
from bot.text import story
from bot.text.escaping import escape
from bot.text.words import capital, joined
from rules.encounter import play
from rules.encounter.events import Action, OwnRoll
from rules.refusal import Refusal

MOVED_ON = "The encounter moved on before your click arrived, so nothing was rolled. The card shows where it stands."


def over() -> OutOfDate:
    return OutOfDate("encounter-over", "That encounter is over. /log tells how it went.")


class Play(Cog):
    @handles
    async def press(self, interaction: Interaction, route: routes.Press) -> None:
        member, action = member_of(interaction), route.action
        async with self.edit(interaction) as tx:
            if not (encounter := tx.game.current(route.encounter)):
                raise over()
            # A player's own drop is theirs to roll whatever the others have done meanwhile.
            in_time = encounter.step == route.step or action is Action.DROP
            if not (in_time and action in play.choices(encounter, tx.situation)):
                raise OutOfDate("moved-on", MOVED_ON)
            policy.require_action(member, tx, action)
            # A referee reads a row before it is shown.
            to_panel = (
                action is Action.REVEAL and encounter.group.waits and policy.is_referee(member, tx.game, tx.server)
            )
            if to_panel:
                encounters.roll_hit_points(tx)
            else:
                encounters.act(tx, action)
                self.answer_with(interaction, tx, Card())
        if to_panel and tx.game.encounter:
            await reply_privately(
                interaction, panel(tx.game.encounter, tx.situation, tx.game.crossed, "What do they see?")
            )
        else:
            await self.show(interaction, tx)

    @command("Roll surprise for the open encounter, or a plain surprise roll if there is none")
    async def surprise(self, interaction: Interaction) -> None:
        async with self.edit(interaction) as tx:
            if not (encounter := tx.game.playing):
                stories = [encounters.surprise_alone(tx, member_of(interaction).person)]
            elif rolls := {Action.SURPRISE, Action.DROP} & set(play.choices(encounter, tx.situation)):
                stories = encounters.act(tx, rolls.pop())
            else:
                raise Refusal("already-rolled", "There is no surprise to roll now. The card shows what can be done.")
        told = [story.tell_all(one.events, one) for one in stories]
        text, dice = escape(joined(line.text for line in told), 2500), joined((line.dice for line in told), " · ")
        small_print = dice and f"-# {escape(capital(dice), 1000)}"
        if encounter:
            link = f"[To the card]({card_url(tx.game)})"
            await reply_privately(interaction, card(text or "No die is thrown yet.", small_print, link))
        else:
            surprised = any(isinstance(event, OwnRoll) and event.surprised for event in stories[0].events)
            cost = surprised and tx.rules.extra_round and "Whoever is surprised loses a round."
            await reply_publicly(interaction, card(joined([text, cost]), small_print))
