"""Lists with no numbers, whose rows are equally likely."""

import re
from collections.abc import Iterator
from itertools import groupby

from tables.die import COMMON_SIDES, stated_dice, totals
from tables.draft import Draft
from tables.headers import Role, role
from tables.limits import MAX_TEXT
from tables.readers.lines import BULLET, Item, introduced, is_header


def unnumbered(items: list[Item], heading: str, alone: bool) -> Iterator[Draft]:
    if items and not any(BULLET.match(item.line.text) for item in items):
        yield from _bare(items, heading, alone)
        return
    above: list[Item] = []
    for listed, group in groupby(items, key=lambda item: bool(BULLET.match(item.line.text) or item.indent)):
        run = list(group)
        if listed and len(run) > 1:
            draft = introduced(above, heading)
            for item in run:
                if item.indent > run[0].indent + 1:
                    draft.entries[-1].text += f" {item.whole}"[: MAX_TEXT + 1 - len(draft.entries[-1].text)]
                else:
                    draft.entries.append(item.entry())
            fits_a_die = len(draft.entries) in COMMON_SIDES[3:]
            draft.doubtful = not (_fits_its_dice(draft) or (fits_a_die and (draft.dice or not above)))
            yield draft
        above = run


def _bare(items: list[Item], heading: str, alone: bool) -> Iterator[Draft]:
    """A result on each line. Among headings, lines set apart are paragraphs instead."""
    first = items[0]
    dice = stated_dice(first.whole)
    titled = (
        (dice and len(totals(dice)) == len(items) - 1 and re.search(r"^d|\(|\)$", first.whole, re.IGNORECASE))
        or role(first.whole) is Role.RESULT
        or is_header(first.whole)
        or first.whole.endswith(":")
        or (len(items) > 2 and items[1].line.apart and not items[2].line.apart)
    )
    above, rows = items[: bool(titled)], items[bool(titled) :]
    if len(rows) > 1 and (alone or not any(item.line.apart for item in rows[1:])):
        draft = introduced(above, heading)
        if role(draft.title) is Role.RESULT:
            draft.title = heading
        draft.entries = [item.entry() for item in rows if item.whole]
        draft.doubtful = not _fits_its_dice(draft)
        prose = not alone and draft.doubtful and len(first.whole) > 70
        if draft.entries and not prose:
            yield draft


def _fits_its_dice(draft: Draft) -> bool:
    dice = stated_dice(draft.dice)
    return dice is not None and len(totals(dice)) == len(draft.entries)
