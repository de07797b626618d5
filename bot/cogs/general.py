"""`/roll` and `/help`."""

from discord import app_commands

from bot.cards.layout import AMBER, card
from bot.cards.text import plain
from bot.cogs.base import Cog, Interaction
from bot.replies import whisper
from rules.dice import parse_labelled

HELP = """\
### Wanderbot runs random encounters
**To play:** a referee types `/encounter`, and a player presses **Roll surprise**. The card does the rest, and its \
**Referee** button opens the private details. A server manager becomes the referee just by starting.

**Referees**
`/turn` ends a dungeon turn; `/check` rolls d100
`/watch start` checks on a timer
`/scene` says where the party is
`/settings` sets chances and house rules
`/table import` brings your own tables
`/referee add` appoints someone

**Everyone**
`/party join` adds your character (optional)
`/surprise`, `/roll 2d6+1`, `/log`"""


class General(Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Such as 2d6+1, d%, 2d4x10 or 4d6kh3, and a label if you like", secret="Show the roll to you alone"
    )
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        expression, label = parse_labelled(dice)
        total, shown = expression.roll(self.games.die)
        text = f"🎲 **{total}** {plain(label)}\n-# {shown}"
        await interaction.response.send_message(view=card(text), ephemeral=secret)

    @app_commands.command(description="How to get a table playing")
    async def help(self, interaction: Interaction) -> None:
        await whisper(interaction, card(HELP, colour=AMBER))
