"""`/roll` and `/help`."""

from discord import app_commands

from bot.cards.layout import AMBER, card
from bot.cards.text import plain
from bot.cogs.base import Cog, Interaction
from bot.replies import whisper
from rules.dice import parse_labelled

HELP = """\
### Wanderbot runs random encounters
A referee types `/encounter`, and a player presses **Roll surprise**. The card does the rest.
-# A server manager becomes the referee just by starting.
**Referees**
- `/turn` or `/check` to roll now
- `/watch start` to roll on a timer
- `/scene` for where you are
- `/settings` for chances and rules
- `/table import` for your tables
- `/referee add` to share the job

**Everyone**
- `/party join`, if you like
- `/surprise`, `/roll 2d6`, `/log`"""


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
