"""Markdown and pasted text: headings, with pipe tables and lists among prose.

Lines are sorted here rather than by a Markdown parser, because much of what referees keep is not valid Markdown:
tables with no rule under the header or inside Homebrewery blocks, and lists numbered `01–05`.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.creature import name_key
from tables.importing.grids.grid import read_grid
from tables.importing.grids.merged import Cells, with_row_spans
from tables.importing.limits import MAX_ROWS, check_limit
from tables.importing.lists.captions import caption
from tables.importing.lists.lines import TextLine, item_from
from tables.importing.lists.numbered import read_lists
from tables.importing.markup import strip_markup
from tables.importing.numbering.die import stated_dice
from tables.importing.numbering.spans import read_roll
from tables.importing.places.checks import Check, attach_checks, may_state_check, title_and_check
from tables.importing.raw import RawTable

RULE = re.compile(r"^(?=[^\n|]*\|)(?=[^\n-]*-)[ \t>|:+-]+$", re.MULTILINE)
"""The line under a pipe table's header."""

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---$", re.DOTALL | re.MULTILINE)
_HIDDEN = re.compile(
    r"""
      (?<!\\)<!-- (?:(?!<!--).)*? -->                               # a comment
    | ^(?:<style|```(?:metadata|css)) .*? (?:</style>|^```|\Z)      # Homebrewery's styles and settings
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_HTML = re.compile(r"(?<!\\)<(?:table|h[1-6]|html|body)[\s>]", re.IGNORECASE)
# The marks of a quotation or callout, but not the sign in ">= 12" or ">11".
_QUOTE = re.compile(r"^(?:> ?){1,9}(?![=0-9])|^(?:> ){1,9}")
_HEADING = re.compile(
    r"""
      (?P<level>\#{1,6}) (?:[ ]+|(?=[A-Z])) (?P<heading>.*)     # ## Fen
    | \[![\w-]+\] [-+]? [ ]* (?P<callout>.*)                    # [!note] Fen
    """,
    re.VERBOSE,
)
_FURNITURE = re.compile(
    r"""
      \{\{[^{}]* | \}\} | \{[^{}]*\}            # Homebrewery's blocks and styles
    | \\(?:page|column)\w* | :+                 # its breaks and spacers
    | (?:```|~~~|\{\{footnote|\{\{page).*       # code fences and footers
    | </?\w+[^<>]*>                             # a tag alone on its line
    | [-_*=+ ]{3,}                              # a rule across the page
    """,
    re.VERBOSE,
)
_ANCHOR = re.compile(r"\^([\w-]+)")
_GUTTER = re.compile(r"\t|(?<![.!?:, ]) {2,}")
_BAR = re.compile(r"(?<!\\)\|")
_ALIAS_BAR = re.compile(
    r"""
      \[\[ [^\[\]|]* [^\[\]|\\ ] (?=\| [^\[\]|]* \]\])      # up to the bar in [[Moth|moths]]
    | `dice: [^`|]* [^`|\\ ] (?=\| [^`|]* `)                # and in `dice: 2d4|nodice`
    """,
    re.VERBOSE,
)


class _Section(NamedTuple):
    heading: str
    within: str
    """The nearest heading of a higher level."""
    lines: list[TextLine]


def read_document(text: str) -> Iterator[RawTable]:
    for hidden in (_FRONT_MATTER, _HIDDEN):
        text = hidden.sub(lambda match: "\n" * match[0].count("\n"), text)
    if _HTML.search(text):
        # Imported late: the built-in tables have no HTML, and are read at start-up.
        from tables.importing.formats.html import html_as_markdown

        text = html_as_markdown(text)
    general = ""  # A check stated in a section with no table holds for the tables after it.
    for section in _sections(text):
        heading, stated = title_and_check(section.heading)
        lines, checks = _without_checks(section.lines)
        tables = list(_tables(lines, heading))
        attach_checks(tables, checks)
        if not tables:
            general = checks[0].text if checks else stated or general
        for raw in tables:
            raw.check_is_general |= not (raw.check or stated)
            raw.within, raw.check = title_and_check(section.within)[0], raw.check or stated or general
            yield raw


def _tables(lines: list[TextLine], heading: str) -> Iterator[RawTable]:
    title, last = heading, list[RawTable]()
    for kind, run in _runs(lines):
        if kind == "anchor":
            for raw in last:
                raw.anchor, raw.doubtful = run[0].text.strip(" ^"), False
            continue
        yield from last
        if kind == "text":
            last = list(read_lists(run, heading, alone=not heading and len(run) == len(lines)))
            title = caption(run[-1].text, strict=bool(heading)) or heading
        else:
            last, title = list(_pipe_table(run, title)), heading
            for raw in last:
                raw.dice = next(filter(stated_dice, (raw.dice, heading)), "")
    yield from last


def _sections(text: str) -> Iterator[_Section]:
    outline: dict[int, str] = {}

    def begin(heading: str, level: int) -> _Section:
        for deeper in [at for at in outline if at >= level]:
            del outline[deeper]
        within = outline[max(outline)] if outline else ""
        outline[level] = heading
        return _Section(heading, within, [])

    section, apart = _Section("", "", []), True
    for number, line in enumerate(text.split("\n"), 1):
        line = _QUOTE.sub("", line.rstrip())
        bare, lines = line.lstrip(), section.lines
        if (match := _HEADING.fullmatch(bare)) and not (bare.startswith("# |") or "\t" in bare):
            yield section
            heading = strip_markup(re.sub(r" #+$", "", match["heading"] or match["callout"] or ""))
            section, apart = begin(heading, len(match["level"] or "") or 7), True
        elif re.fullmatch("={3,}|-{3,}", bare) and not apart and lines[-1].apart and caption(lines[-1].text):
            heading = caption(lines.pop().text)
            yield section
            section, apart = begin(heading, 1 if bare[0] == "=" else 2), True
        elif not bare or _FURNITURE.fullmatch(bare):
            apart = True
        else:
            lines.append(TextLine(number, line, apart))
            apart = False
    yield section


def _without_checks(lines: list[TextLine]) -> tuple[list[TextLine], list[Check]]:
    """Takes out the lines that say when to check, so that none becomes a row or a title."""
    kept: list[TextLine] = []
    checks, apart = [], False
    for at, line in enumerate(lines):
        title, check = "", ""
        if may_state_check(line.text) and "|" not in line.text and not _is_inside_a_row(lines, at):
            title, check = title_and_check(strip_markup(line.text))
        if check:
            checks.append(Check(line.number, 0, check))
        if check and not title:
            apart = apart or line.apart
        elif check or apart:
            kept.append(TextLine(line.number, f"**{title}**" if check else line.text, line.apart or apart))
            apart = False
        else:
            kept.append(line)
    return kept, checks


def _is_inside_a_row(lines: list[TextLine], at: int) -> bool:
    """Whether a line carries on a row: it is indented, in mid-sentence, or the next numbered line is no first row."""
    line = lines[at]
    if at and (line.text[0].isspace() or (line.text[0].islower() and not line.apart)):
        return True
    above, below = (
        next((roll for other in near if (roll := item_from(other).roll)), None)
        for near in (reversed(lines[max(at - 4, 0) : at]), lines[at + 1 : at + 5])
    )
    return bool(above and below and below.low > above.high)


def _runs(lines: list[TextLine]) -> Iterator[tuple[str, list[TextLine]]]:
    """Stretches of one kind of line. A table ends only where another has a header of its own."""
    for kind, group in groupby(zip(_kinds(lines), lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        start = 0
        for at in range(2, len(run) - 1) if kind == "cells" else ():
            if run[at].apart and RULE.match(run[at + 1].text) and not _goes_on(run, start, at):
                yield kind, run[start:at]
                start = at
        yield kind, run[start:]


def _goes_on(run: list[TextLine], start: int, at: int) -> bool:
    """Whether the header at `at` only repeats the first, over the next numbers, as after a page or column break."""
    header, again = (name_key(run[line].text) for line in (start, at))
    above, *below = (read_roll(line.text.strip("| ").partition("|")[0]) for line in run[at - 1 : at + 3 : 3])
    return header == again and any(above and roll and roll.follows(above) for roll in below)


def _kinds(lines: list[TextLine]) -> Iterator[str]:
    bars = [len(_BAR.findall(_protected(line.text))) if "|" in line.text else 0 for line in lines]
    paragraphs = pairwise([*(at for at, line in enumerate(lines) if line.apart), len(lines)])
    aligned = [flag for start, end in paragraphs for flag in [_is_aligned(lines[start:end])] * (end - start)]
    in_table = False
    for at, line in enumerate(lines):
        bare = line.text.strip()
        # A bar in a list item makes no table. Nor does one in a sentence, unless the next line has as many.
        like_next = at + 1 < len(lines) and bars[at + 1] == bars[at]
        listed = bars[at] and re.match(r"[-*+] |[0-9]+\. [^|]", bare)
        carries_on: bool = in_table and not line.apart
        if bars[at]:
            in_table = bare[0] == "|" or carries_on or (not listed and (bare[-1] == "|" or like_next))
        else:
            in_table = carries_on and _is_next_row(line, lines[at - 1])
        yield "anchor" if _ANCHOR.fullmatch(bare) else "cells" if in_table or aligned[at] else "text"


def _is_next_row(line: TextLine, above: TextLine) -> bool:
    """Whether a line typed without bars takes up the numbers of the table above it."""
    roll = item_from(line).roll
    last = item_from(above._replace(text=above.text.strip("| ").partition("|")[0])).roll
    return bool(roll and last and roll.follows(last))


def _is_aligned(paragraph: list[TextLine]) -> bool:
    """Whether it is three or more columns, set out with tabs or spaces. Two columns read well as a list."""
    sample = [line.text.strip() for line in paragraph[:50] if "|" not in line.text]
    return len(sample) > 1 and sum(len(_GUTTER.split(text, 2)) > 2 for text in sample) >= max(2, 0.75 * len(sample))


def _protected(line: str) -> str:
    return _ALIAS_BAR.sub(lambda match: match[0] + "\\", line)


def _pipe_table(run: list[TextLine], title: str) -> Iterator[RawTable]:
    rows = with_row_spans(_rows(run))
    # A few more than the limit, for headers. The count is made exactly once the rows are known.
    check_limit(len(rows) - 100, MAX_ROWS, "rows", f"The table at line {run[0].number}")
    ruled = len(run) > 1 and RULE.match(run[1].text)
    return read_grid(rows, title, header_line=run[0].number if ruled else None)


def _rows(run: list[TextLine]) -> list[tuple[int, Cells]]:
    rows: list[tuple[int, Cells]] = []
    # Some web pages paste as a cell to a line, with a lone bar before each row.
    by_cell = run[0].text.strip() == "|"
    framed = run[0].text.lstrip().startswith("|") or any(RULE.match(line.text) for line in run[:2])
    for line in run:
        text = line.text.strip()
        if RULE.match(text):
            continue
        cells = _cells(text, framed)
        if by_cell and rows and (text[0] != "|" or (text == "|" and 0 < len(rows[-1][1]) < len(rows[0][1]))):
            rows[-1][1].extend(cells or [""])
        else:
            rows.append((line.number, cells))
    return rows


def _cells(line: str, framed: bool) -> Cells:
    pieces = _BAR.split(_protected(line)) if "|" in line else _GUTTER.split(line)
    if framed and not pieces[0]:
        del pieces[0]
    if pieces and not pieces[-1]:
        del pieces[-1]
    cells: Cells = []
    for piece in pieces:
        # "| Owls ||" is Homebrewery's wide cell. In a table typed without spaces, "|Owls||" ends with an empty one.
        widens = not piece and cells and (cells[-1] is None or cells[-1].endswith((" ", "^")))
        cells.append(None if widens else piece.replace("\\|", "|"))
    return cells
