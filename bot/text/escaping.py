"""Keeping users' words as words, and within Discord's limits."""

import re

# discord.py's escape_markdown misses a second masked link, timestamps and channel mentions.
_MARKUP = "\\*_~|`[]<"
"""The backslash comes first, or those put before the others would be escaped too."""
_LINE_START = re.compile(r"[0-9]+(?=\. )|(?=[#>+-])")


def escape(text: str, limit: int | None = None) -> str:
    """The text on one line, with nothing in it that Discord would format, link or ping."""
    text = " ".join(text.split())
    for mark in _MARKUP:
        if mark in text:
            text = text.replace(mark, f"\\{mark}")
    text = text.replace("://", "\\://").replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")
    if start := _LINE_START.match(text):
        text = f"{start[0]}\\{text[start.end() :]}"
    return clip(text, limit) if limit else text


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\ ") + "…"
