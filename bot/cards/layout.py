"""Building Components V2 messages and forms."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

import discord
from discord import ButtonStyle, ComponentType, ui
from msgspec import Struct, to_builtins

from bot.cards.routes import Route
from bot.text.escaping import clip

_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value
_TEXT, _SEPARATOR = ComponentType.text_display.value, ComponentType.separator.value


class Button(Struct, tag=_BUTTON):
    label: str
    custom_id: str
    style: int


Menu: TypeAlias = ui.Select[Any]
Part: TypeAlias = str | Sequence[Button] | Menu

GREY, AMBER, RED, GREEN, PURPLE, BLUE = 0x747F8D, 0xE0A030, 0xD0453A, 0x3BA55D, 0x9B59B6, 0x4A7FB5
ROW = 5
MAX_OPTIONS = 25
MAX_TEXT = 4000
RULE = "---"
"""As a part of its own, a dividing line."""


class _Box(ui.Container[Any]):
    """Its contents are written as Discord's JSON. An object of discord.py's for each would double a card's cost."""

    def __init__(self, contents: list[dict[str, Any]], colour: int, marker: int | None) -> None:
        super().__init__(accent_colour=colour, id=marker)
        self._contents = contents

    def to_components(self) -> list[dict[str, Any]]:
        return self._contents


def card(*parts: Part, colour: int = GREY, marker: int | None = None) -> ui.LayoutView:
    """Text, buttons and menus in one box. `marker` lets the message be recognised in the channel's history."""
    contents: list[dict[str, Any]] = []
    for part in parts:
        if isinstance(part, str):
            if part:
                contents.append({"type": _SEPARATOR} if part is RULE else {"type": _TEXT, "content": part})
        elif isinstance(part, ui.Select):
            contents.append({"type": _ROW, "components": [part.to_component_dict()]})
        else:
            for start in range(0, len(part), ROW):
                contents.append({"type": _ROW, "components": to_builtins(part[start : start + ROW])})
    view = ui.LayoutView(timeout=None).add_item(_Box(contents, colour, marker))
    view.stop()
    return view


def link_below(label: str, url: str, marker: int) -> ui.View:
    """For a message of plain content, which is the only kind whose words a phone's notification shows."""
    view = ui.View(timeout=None).add_item(ui.Button(label=label, url=url, id=marker))
    view.stop()
    return view


def without_controls(message: discord.Message) -> ui.LayoutView | None:
    """A card that is of no more use: its words stay, and its buttons go."""
    parts = [part for box in message.components if isinstance(box, discord.Container) for part in box.children]
    words = [part.content for part in parts if isinstance(part, discord.TextDisplay)]
    return card(*words, marker=marker_of(message)) if words else None


def marker_of(message: discord.Message) -> int | None:
    first = next(iter(message.components), None)
    marked = first.children[0] if isinstance(first, discord.ActionRow) else first
    return marked.id if isinstance(marked, discord.Container | discord.Button) else None


def button(label: str, route: Route, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(clip(label, 80), str(route), style.value)


def pager(
    page: int, more: bool, route: Callable[[int], Route], labels: tuple[str, str] = ("Previous", "Next")
) -> list[Button]:
    turns = zip(labels, (page - 1, page + 1), (page > 0, more), strict=True)
    return [button(label, route(to)) for label, to, there in turns if there]


def menu(
    custom_id: str | Route,
    options: Mapping[Any, str],
    *,
    prompt: str = "",
    chosen: Collection[object] = (),
    required: bool = True,
) -> Menu:
    return ui.Select(
        custom_id=str(custom_id),
        placeholder=clip(prompt, 150) or None,
        required=required,
        min_values=int(required),
        options=[
            discord.SelectOption(label=clip(label, 100), value=str(value), default=value in chosen)
            for value, label in list(options.items())[:MAX_OPTIONS]
        ],
    )


def checkboxes(custom_id: str, options: Mapping[str, tuple[str, bool]]) -> ui.Item[Any]:
    """Each value has a label, and whether it is ticked."""
    boxes = [
        discord.CheckboxGroupOption(label=label, value=value, default=ticked)
        for value, (label, ticked) in options.items()
    ]
    return ui.CheckboxGroup(custom_id=custom_id, options=boxes, required=False, min_values=0, max_values=len(boxes))


def field(custom_id: str, value: str = "", *, hint: str = "", limit: int = 100, required: bool = True) -> ui.Item[Any]:
    return ui.TextInput(
        custom_id=custom_id,
        default=value[:limit] or None,
        placeholder=clip(hint, 100) or None,
        max_length=limit,
        required=required,
        style=discord.TextStyle.paragraph if limit > 200 else discord.TextStyle.short,
    )


def form(title: str, route: Route, fields: Mapping[str, ui.Item[Any]]) -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=str(route))
    for label, item in fields.items():
        modal.add_item(ui.Label(text=label, component=item))
    modal.stop()
    return modal
