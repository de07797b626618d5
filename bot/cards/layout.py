"""Building Components V2 messages and forms.

discord.py is told to track none of them: every ID is a route, as in `card:12:3:flee`, which `bot.app` follows.
So buttons and forms work after a restart, and nothing stays in memory.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

import discord
from discord import ButtonStyle, ui

Button: TypeAlias = ui.Button[ui.LayoutView]
Menu: TypeAlias = ui.Select[Any]
Part: TypeAlias = str | Sequence[Button] | Menu

GREY, AMBER, RED, GREEN, PURPLE = 0x747F8D, 0xE0A030, 0xD0453A, 0x3BA55D, 0x9B59B6
ROW = 5
RULE = "---"
"""As a part of its own, a dividing line."""


def card(*parts: Part, colour: int = GREY, marker: int | None = None) -> ui.LayoutView:
    """Text, buttons and menus in one box. `marker` lets the message be recognised in the channel's history."""
    box: ui.Container[ui.LayoutView] = ui.Container(accent_colour=colour, id=marker)
    for part in parts:
        if isinstance(part, ui.Select):
            box.add_item(ui.ActionRow(part))
        elif isinstance(part, str):
            if part:
                box.add_item(ui.Separator() if part is RULE else ui.TextDisplay(part))
        else:
            for start in range(0, len(part), ROW):
                box.add_item(ui.ActionRow(*part[start : start + ROW]))
    view = ui.LayoutView(timeout=None).add_item(box)
    view.stop()
    return view


def words_of(message: discord.Message) -> list[str]:
    """The text of a card that has been sent."""
    parts = [part for box in message.components if isinstance(box, discord.Container) for part in box.children]
    return [part.content for part in parts if isinstance(part, discord.TextDisplay)]


def marker_of(message: discord.Message) -> int | None:
    return next((box.id for box in message.components if isinstance(box, discord.Container)), None)


def route(*steps: object) -> str:
    return ":".join(map(str, steps))


def button(label: str, *steps: object, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return ui.Button(label=label, custom_id=route(*steps), style=style)


def pager(page: int, more: bool, *steps: object, labels: tuple[str, str] = ("Previous", "Next")) -> list[Button]:
    turns = zip(labels, (page - 1, page + 1), (page > 0, more), strict=True)
    return [button(label, *steps, to) for label, to, there in turns if there]


def menu(
    custom_id: str, options: Mapping[Any, str], *, prompt: str = "", chosen: Collection[object] = (), many: bool = False
) -> Menu:
    return ui.Select(
        custom_id=custom_id,
        placeholder=prompt or None,
        required=not many,
        min_values=0 if many else 1,
        max_values=len(options) if many else 1,
        options=[
            discord.SelectOption(label=label, value=str(value), default=value in chosen)
            for value, label in options.items()
        ],
    )


def field(custom_id: str, value: str = "", *, hint: str = "", limit: int = 100, required: bool = True) -> ui.Item[Any]:
    return ui.TextInput(
        custom_id=custom_id,
        default=value or None,
        placeholder=hint or None,
        max_length=limit,
        required=required,
        style=discord.TextStyle.paragraph if limit > 200 else discord.TextStyle.short,
    )


def form(title: str, custom_id: str, fields: Mapping[str, ui.Item[Any]]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=custom_id)
    for label, item in fields.items():
        modal.add_item(ui.Label(text=label, component=item))
    modal.stop()
    return modal
