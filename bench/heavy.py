"""Small table files that ask for far more work than their size suggests."""

from io import BytesIO
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from tables.importing.limits import MAX_LINKS, MAX_ROWS

LONG_TABLES = [f"Long {n}" for n in range(40)]
"""More than the bot keeps open."""


def _markdown(tables, dice=None):
    """`tables` gives each one's rows by its name. A row is its span and its text."""
    lines = []
    for name, rows in tables.items():
        lines += [f"## {name}", f"| {(dice or {}).get(name, f'd{len(rows)}')} | Encounter |", "|---|---|"]
        lines += [*(f"| {span} | {text} |" for span, text in rows), ""]
    return "\n".join(lines).encode()


def _linking(names):
    """Two rows that both link to all of these."""
    return [(n, f"{n + 1} orcs " + "".join(f"[[{name}]]" for name in names)) for n in (1, 2)]


def missing_links(name, fan, links):
    return _markdown({name: _linking([f"{name} 2"] * fan), f"{name} 2": _linking(["x"] * links)})


def distinct_links(name, fan, links):
    """No two of the missing links are alike, so a game that noted each would keep growing."""
    below = {f"{name} {n}": _linking(f"{n}x{m}" for m in range(links)) for n in range(fan)}
    return _markdown({name: _linking(below), **below})


def mostly_gaps(name, fan):
    """Its lower table has rows only for totals that its dice almost never throw."""
    lower = f"{name} 2"
    return _markdown({name: _linking([lower] * fan), lower: [(200, "1 orc"), (349, "2 orcs")]}, {lower: "199d1+1d150"})


def deep_links(name):
    """Every link is there, and leads to as many again."""
    names = [name, *(f"{name} {n}" for n in range(1, 10))]
    tables = {upper: _linking([lower] * MAX_LINKS) for upper, lower in pairwise(names)}
    return _markdown(tables | {names[-1]: _linking([])})


def long_links(name):
    """Each row opens other tables of the greatest length."""
    twice = [f"[[{table}]]" for table in LONG_TABLES * 2]
    return _markdown({name: [(n + 1, "".join(twice[n : n + MAX_LINKS])) for n in range(len(LONG_TABLES))]})


def dense_rows(name):
    """It is stored at nearly the greatest size that a table may have."""
    return _markdown({name: [(n, f"{n} orcs" + " d4" * 17) for n in range(1, MAX_ROWS + 1)]})


def open_brackets():
    return _markdown({"Brackets": [(n, f"{n} " + "[a](" * 970) for n in range(1, 141)]})


def sparse_workbook(last_row, tabs):
    """A sheet of two cells, the second far down in the 200th column, shown under that many tabs."""
    book, plain, file = Workbook(), BytesIO(), BytesIO()
    book.active.cell(1, 1, 1)
    book.active.cell(last_row, 200, 1)
    book.save(plain)
    more = "".join(f'<sheet name="Tab {n}" sheetId="{n}" r:id="rId1"/>' for n in range(2, tabs + 1))
    with ZipFile(plain) as parts, ZipFile(file, "w", ZIP_DEFLATED) as changed:
        for part in parts.namelist():
            changed.writestr(part, parts.read(part).decode().replace("</sheets>", f"{more}</sheets>"))
    return file.getvalue()


def to_roll_on():
    """The worst that the limits let in, by the name of the table to roll on."""
    return {
        "Missing": missing_links("Missing", MAX_LINKS, MAX_LINKS),
        "Distinct": distinct_links("Distinct", MAX_LINKS, MAX_LINKS),
        "Gaps": mostly_gaps("Gaps", MAX_LINKS),
        "Deep": deep_links("Deep"),
        "Wide": long_links("Wide"),
        "Dense": dense_rows("Dense"),
    }


def to_upload():
    """These go past the limits, so may be refused, but only once they have been read."""
    return {
        "missing.md": missing_links("More missing", 99, 660),
        "distinct.md": distinct_links("More distinct", 99, 380),
        "gaps.md": mostly_gaps("More gaps", 99),
        "brackets.md": open_brackets(),
        "far-cell.xlsx": sparse_workbook(200_000, 1),
        "many-tabs.xlsx": sparse_workbook(2500, 500),
    }
