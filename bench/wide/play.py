"""Encounters: the commands that start one, the card's buttons, and the referee's panel."""

import asyncio
from collections import Counter

from bench.rig import choices, controls, options
from tables.builtin import rule_sets
from tests.support.loopback import PLAYER, REFEREE

WALKS, MOST_PRESSES = 20, 25
CREATURES = ("3 bandits", "2 wolves", "2 dwarves", "2 merchants", "4 orcs")
RULED_SURPRISE = rule_sets()["5e"].name
"""Here the referee says who is surprised."""
REDRAW = 0.06
"""Time for the outbox to edit a card."""


async def bring_down(watch):
    return await watch.time("/encounter (already open)", watch.discord.slash(watch.channel, REFEREE, "encounter"))


async def open_panel(watch):
    return (await watch.press("card", (await bring_down(watch)).message, "Referee")).message


async def end(watch):
    await watch.choose("panel", await open_panel(watch), "end", -1)


async def end_if_begun(watch, reply):
    """Gives whether the reply was an encounter's card."""
    if begun := bool(choices(reply.message)):
        await end(watch)
    return begun


async def starts(watch, table):
    for given in ({"creature": "2d4 goblins", "number": 3}, {"table": table}, {"kind": "chaos"}):
        await watch.slash("encounter", **given)
        await end(watch)
    draft = await watch.slash("encounter", secret=True)
    await watch.press("draft", draft.message, "Bring into play")
    await watch.time("/surprise (in an encounter)", watch.discord.slash(watch.channel, REFEREE, "surprise"))
    await end(watch)


async def panel(watch):
    await watch.slash("party join", name="Bram", player=PLAYER)
    await watch.slash("settings channel", surprise="each player", reveal="after the referee narrates")
    await watch.slash("encounter", creature="a Chaos monster")
    shown = await open_panel(watch)
    for label in ("Reroll the mix", "Reroll", "Cross off the row", "Restore the row"):
        await watch.press_if_there("panel", shown, label)
    await watch.fill_in("panel", shown, "Pick…", creature="2d4 goblins, arguing over a map")
    await watch.fill_in("panel", shown, "Adjust…", number="5")
    await watch.fill_in("panel", shown, "Enter a die…", faces="4")
    for label in ("Undo", "Roll for the absent", "Morale", "Show the name", "Undo", "Show the row", "Undo"):
        await watch.press_if_there("panel", shown, label)
    await watch.press_if_there("card", (await bring_down(watch)).message, "Reveal")
    await watch.fill_in("panel", shown, "My own words…", alias="Small shapes", detail="They squabble.")
    await end(watch)
    await watch.slash("party leave", character="Bram")
    await watch.slash("settings reset")

    await watch.slash("settings channel", variant=RULED_SURPRISE)
    await watch.slash("encounter", creature="3 bandits")
    shown = await open_panel(watch)
    await watch.choose("panel", shown, "surprise")
    await watch.press_if_there("panel", shown, "Show what it’s doing")
    await end(watch)
    await watch.slash("settings reset")


async def open_table(watch):
    await watch.slash("settings channel", open_table=True, variant=RULED_SURPRISE)
    await watch.press("tracker", (await watch.slash("game")).message, "Encounter")
    shown = await open_panel(watch)
    await watch.fill_in("panel", shown, "Pick…", creature="3 bandits")
    await watch.choose("panel", shown, "surprise")
    sheet = await watch.press("card", (await bring_down(watch)).message, "Fight sheet")
    await watch.press("fight sheet", sheet.message, "Morale")
    await end(watch)
    await watch.slash("settings reset")


async def turnings(watch):
    """These two are offered only in a chase that has gone a certain way."""
    for environment, label in (("dungeon", "Secret door"), ("hills", "Duck out of sight")):
        await watch.slash("scene", environment=environment)
        for _ in range(MOST_PRESSES):
            await watch.slash("encounter", creature="1 wolf")
            card = (await bring_down(watch)).message
            for step in ("Roll surprise", "Show ourselves", "Flee"):
                if step in choices(card):
                    await watch.press("card", card, step)
            if "Run" in choices(card) and environment == "dungeon":
                shown = (await watch.press("card", card, "Referee")).message
                [secret] = (at for at, value in enumerate(options(shown, "chase")) if value.startswith("secret"))
                await watch.choose("panel", shown, "chase", secret)
                await asyncio.sleep(REDRAW)
            if there := label in choices(card):
                await watch.press("card", card, label)
            if choices(card):
                await end(watch)
            if there:
                break


async def cards(watch, rounds):
    """Play encounters out, always pressing the button that has been pressed least."""
    pressed = Counter()
    for n in range(rounds * WALKS):
        await watch.slash("scene", environment="dungeon" if n % 3 else "forest", light=False)
        if n % 4:
            await watch.slash("encounter", creature=CREATURES[n % len(CREATURES)])
        card = (await (bring_down(watch) if n % 4 else watch.slash("encounter"))).message
        spent = set()
        for _ in range(MOST_PRESSES):
            if not (offered := [label for label in choices(card) if label not in spent]):
                break
            label = min(offered, key=pressed.__getitem__)
            pressed[label] += 1
            spent |= {label} & {"Roll my drop"}
            await watch.press("card", card, label)
            if label == "Flee" and "Run" in controls(card):
                await watch.choose("panel", (await watch.press("card", card, "Referee")).message, "chase", n % 3 - 3)
                await asyncio.sleep(REDRAW)
        else:
            await end(watch)
