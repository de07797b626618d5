"""Finds what in a row is not English: links, stat blocks, marks, and dice that count something."""

import re
from collections.abc import Collection
from itertools import islice

from msgspec import Struct

from rules.rolling.plays import Slot, Stats
from rules.rolling.table import LINK
from tables.importing.rows import vocabulary
from tables.importing.rows.amounts import AMOUNT, as_dice
from tables.importing.rows.instructions import find_again, find_roll_on, with_its_instruction
from tables.importing.rows.stat_blocks import find_blocks

MAX_COUNTS = 50
MAX_LINKS = 20
MAX_MARKS = 10
MAX_SLOTS = 256
"""More than a row can have, with its stat blocks and the pieces that links cut them into."""
FIRST_STAND_IN = 0xE000
"""In `Marked.english`, slot n is this private-use character plus n."""
STAND_IN = re.compile("[\ue000-\ue3ff]")

_MARK = re.compile(
    r"""\ ?[(\[](?P<mark>unique|house\ entry)[)\]]
      | `?\b(?:(?P<declared>encounter)(?=:\ ?\S{1,12}:\ )|^encounter|dice):\ ?(?=d?[0-9])  # encounter: 1d6: Goblin
    """,
    re.I | re.X,
)
_MAY_HAVE_MARKS = re.compile("unique|house entry|encounter:|dice:")
_DIGIT = re.compile("[0-9%½]")
_COUNT = re.compile(
    rf"""(?=[0-9d{{])(?<![\w/.+–-])
    (?: [0-9]{{1,3}}\ \((?P<after_average>{AMOUNT})\)(?=\ \w)  # 7 (2d6) goblins
      | \{{(?P<in_braces>{AMOUNT})\}}                         # {{2d6}} goblins, as generators write it
      | (?P<amount>{AMOUNT})(?:\ \([0-9]{{1,3}}\)(?=\ \w))?   # 2d6 goblins, or 2d6 (7) goblins
    )(?![^\Wx]|x\w|[/–-]\w|\+[0-9])""",
    re.I | re.X,
)
_INLINE_ROLL = re.compile(rf"(?:/[a-z]{{1,9}}\ )?({AMOUNT})", re.I | re.X)
_WORD = re.compile(r"[^\W_]+|\S")
_NOT_COUNTED = vocabulary.HARM | vocabulary.DURATIONS
_ENDS_OTHER_FIGURES = frozenset("'’”?=%")
"""As in "10-12' long" and "d6 = 1-4: one"."""
_FACES_FOLLOW = re.compile(r": ?1(?:[-–][0-9]\b|[.:=)])")
_OF_A_DIE = re.compile(r" (?:in|out of|on) (?:an? )?1?d?(4|6|8|10|12|20|100)(?![0-9'’])")
_ON_A_ROLL = re.compile(r"\b(?:on|on an?|rolls? of)(?: an?)? $", re.I)
_NO_NAMES = vocabulary.PREPOSITIONS | vocabulary.OTHER_SMALL_WORDS | vocabulary.words("again times twice more to save")
_BLANKED_DECLARATION = ".".ljust(len("encounter: "))
_ONE_THING = re.compile(r"an? (?!.* of )", re.I)


class Marked(Struct, frozen=True, gc=False):
    english: str
    """The text with one character standing in for each count or link, and without the other slots."""
    slots: tuple[Slot, ...] = ()
    stats: Stats | None = None
    stats_at: int = 0
    """Where in `english` the stat block stood."""
    marks: frozenset[str] = frozenset()
    again: int | None = None
    """How many further rolls it asks for."""
    declared_at: int | None = None
    """Where in `english` Obsidian's `encounter:` stood. A count and a creature's name come next."""
    in_blocks: str = ""
    """The text of its stat blocks, which may run on into a secret."""


def mark_up(text: str, known: Collection[str]) -> Marked:
    if not text.isascii():
        text = STAND_IN.sub(" ", text)
    lower = text.lower()
    links = islice(LINK.finditer(text), MAX_LINKS) if "[[" in text else ()
    found = [with_its_instruction(text, _link_or_roll(link)) for link in links if link[1].strip()]
    if not found and known and (link := find_roll_on(text, lower, known)):
        found.append(link)
    again = None if found and not LINK.search(text) else find_again(_blanked(text, found), lower)
    if again:
        found.append(again[0])
    marks = list(islice(_MARK.finditer(text), MAX_MARKS)) if _MAY_HAVE_MARKS.search(lower) else []
    found += [Slot(*mark.span()) for mark in marks]
    blocks: list[Slot] = []
    stats = None
    if _DIGIT.search(text):
        blocks, stats = find_blocks(_blanked(text, found))
        for block in blocks:
            found += _around(block, found)
        found += _counts(_blanked(text, found), MAX_COUNTS - sum(bool(slot.dice) for slot in found))
    if not found:
        return Marked(text)

    slots: list[Slot] = []
    english, stats_at, declared_at = "", 0, None
    declaration = next((mark.start() for mark in marks if mark["declared"]), None)
    for slot in sorted(found, key=lambda slot: slot.start):
        done = slots[-1].end if slots else 0
        if slot.start >= done:
            english += text[done : slot.start]
            if blocks and slot.start == blocks[0].start:
                stats_at = len(english)
            if slot.start == declaration:
                declared_at = len(english)
            if slot.dice or slot.table:
                english += chr(FIRST_STAND_IN + len(slots))
            elif text[slot.end : slot.end + 1].isalnum():
                english += " "
            slots.append(slot)
    english += text[slots[-1].end :]
    names = frozenset([mark["mark"].lower() for mark in marks if mark["mark"]])
    in_blocks = " ".join([text[block.start : block.end] for block in blocks])
    return Marked(english, tuple(slots), stats, stats_at, names, again[1] if again else None, declared_at, in_blocks)


def _link_or_roll(link: re.Match[str]) -> Slot:
    """Foundry and Roll20 put dice in double brackets too."""
    roll = _INLINE_ROLL.fullmatch(link[1])
    dice = roll and as_dice(roll[1])
    return Slot(*link.span(), dice=dice) if dice else Slot(*link.span(), table=link[1].strip())


def _blanked(text: str, slots: list[Slot]) -> str:
    """The same length of text, in which a link reads as a plural and any other slot as a full stop."""
    for slot in slots:
        size = slot.end - slot.start
        text = text[: slot.start] + ("s" * size if slot.table else ".".ljust(size)) + text[slot.end :]
    return text


def _around(block: Slot, others: list[Slot]) -> list[Slot]:
    """A block, less any link or mark that it overlaps."""
    inside = sorted((other.start, other.end) for other in others if block.start < other.end and other.start < block.end)
    edges = [block.start, *(edge for span in inside for edge in span), block.end]
    return [Slot(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def _counts(text: str, most: int) -> list[Slot]:
    slots = (
        Slot(*found.span(), dice=dice)
        for found in _COUNT.finditer(text)
        if _counts_something(text, found)
        and (dice := as_dice(found["after_average"] or found["in_braces"] or found["amount"]))
    )
    return list(islice(slots, most))


def _counts_something(text: str, found: re.Match[str]) -> bool:
    """Damage, durations and rolls for the referee to make are left as they are."""
    start, end = found.span()
    before = [word for word in _WORD.findall(text[max(start - 20, 0) : start].lower()) if word not in "(:"]
    after = _WORD.findall(text[end : end + 40].lower())[:3]
    for word in after:
        if word in _NOT_COUNTED and not (word == "night" and after[-1] != word):
            return False
        # A plural is what the dice count: "1d6 orcs deal damage".
        if not word.isalpha() or (word.endswith("s") and not word.endswith(("ss", "us"))):
            break
    if after[:1] == [":"] and text.endswith(_BLANKED_DECLARATION, 0, start):
        return True
    if (after and after[0] in _ENDS_OTHER_FIGURES) or _FACES_FOLLOW.match(text, end):
        return False
    if "d" not in found[0].lower() and _are_faces(text, start, end, after):
        return False
    if before[-1:] == ["roll"] and after and after[0].isalpha():
        return after[0] not in _NO_NAMES  # "Roll 2d4 raiders"
    if before and before[-1] in vocabulary.BEFORE_OTHER_DICE:
        return False
    if before and before[-1] in ("few", "several", "some"):
        return True
    if after and after[0].isalnum():
        return after[:1] != ["on"]
    # "Goblins (2d4)" is a count, but "A spear trap (1d6)" is one thing and its damage.
    return not text[:start].strip(" .(`") or (
        start < 80 and after[:1] != [":"] and not _ONE_THING.match(text, 0, start)
    )


def _are_faces(text: str, start: int, end: int, after: list[str]) -> bool:
    """As in "1-2 in 6" and "surprises on 1-3", but not "riding on 1-4 wolves"."""
    names_nothing = not after or not after[0].isalpha() or after[0] in _NO_NAMES
    if (die := _OF_A_DIE.match(text, end)) and int(re.findall("[0-9]+", text[start:end])[-1]) <= int(die[1]):
        return True
    return names_nothing and bool(_ON_A_ROLL.search(text, max(start - 12, 0), start))
