"""The baseline: the least discord.py that sends Wanderbot's card. No rules, no storage, and nothing of ours."""

import os

import discord
from discord import ButtonStyle, ui
from discord.ext import commands

SIGHTING = (
    "Nobody is surprised.\nAhead, 80 feet away:\n### 2 giant spiders, picking at old remains\n"
    "*A bristled leg unfolds, then a second, then far too many.*\nThe giant spiders come on to attack!"
)
DICE = "-# party d6: 3 · the party’s light gives it away · 2d4 (4, 4) × 10"


def card(texts, buttons):
    row = ui.ActionRow(*(ui.Button(label=name, custom_id=f"card:63193620:{name}", style=s) for name, s in buttons))
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(ui.TextDisplay, texts), row, accent_colour=0xE0A030, id=63193620))
    view.stop()  # Or discord.py would keep every card in memory, to the baseline's cost.
    return view


def main():
    bot = commands.AutoShardedBot(
        commands.when_mentioned,
        help_command=None,
        intents=discord.Intents(guilds=True),
        max_messages=None,
        allowed_mentions=discord.AllowedMentions.none(),
    )
    bot.setup_hook = bot.tree.sync
    referee = ("Referee", ButtonStyle.secondary)

    @bot.tree.command()
    async def encounter(interaction):
        buttons = [("Roll surprise", ButtonStyle.primary), referee]
        await interaction.response.send_message(view=card(["### Something is near…"], buttons))

    @bot.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            buttons = [("Fight", ButtonStyle.danger), ("Flee", ButtonStyle.secondary), referee]
            await interaction.response.edit_message(view=card([SIGHTING, DICE], buttons))

    @bot.event
    async def on_ready():
        print(f"Ready in {len(bot.guilds)} servers")

    bot.run(os.environ["DISCORD_TOKEN"])
