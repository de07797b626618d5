"""Tables in the JSON of Foundry and 5etools."""

import json

import pytest

from rules.rolling.plays import Columns, Kind
from rules.rolling.table import Row
from tests.tables.importing_kit import as_written, summary


def test_foundry_versions_links_and_overlaps() -> None:
    old = {
        "_id": "aa",
        "name": "Fen",
        "formula": "1d5",
        "results": [
            {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "bb", "range": [3, 4], "weight": 9},
            {"type": 0, "text": "[[1d6]] eels", "range": [1, 3]},
        ],
    }
    new = {
        "_id": "bb",
        "name": "Tor",
        "formula": "",
        "results": [
            {"type": "text", "name": "Mist", "description": "<p>[[/r 1d4]] @UUID[Actor.x]{rams}</p>", "range": [1, 1]},
            {"type": "document", "name": "Peaks", "documentUuid": "RollTable.cc", "range": [2, 2]},
        ],
    }
    gone = [{"_id": "dd", "name": "Gone", "formula": "", "results": []}, {"_id": "dd", "$$deleted": True}]
    assert summary("\n".join(map(json.dumps, [old, new, *gone]))) == [
        "Fen (1d4) 1–2 1d6 eels; 3 [[Tor]] and 1d6 eels; 4 [[Tor]]",
        "Tor (1d2) 1 Mist: 1d4 rams; 2 [[Peaks]]",
    ]


def test_5etools_tables_and_encounters() -> None:
    rows = [["1", "{@dice 1d4} {@creature owl|XX|owls}"], [{"roll": {"min": 2, "max": 4}}, "{@b {@table Tor|XX}}"]]
    results = [{"min": 1, "max": 50, "result": "Rams"}, {"min": 51, "max": 0, "result": "A {@creature roc}"}]
    file = {
        "table": [{"name": "Fen", "colLabels": ["{@dice d4}", "Seen"], "rows": rows}],
        "encounter": [{"name": "Tor", "tables": [{"diceExpression": "d100", "table": results}]}],
    }
    assert summary(json.dumps(file)) == ["Fen (1d4) 1 1d4 owls; 2–4 [[Tor]]", "Tor (1d100) 1–50 Rams; 51–100 A roc"]


def test_5etools_tall_headers_options_and_nested_tables() -> None:
    labels = [["", {"entry": "Wet", "width": 2}], ["Encounter", "Fen", "Mere"], ["", "d4", "d4"]]
    inner = {"caption": "Omens", "colLabels": ["d1", "Omen"], "rows": [["1", "{@card Moon|Deck|XX}"]]}
    file = [
        {"caption": "Lowland", "colLabelRows": labels, "rows": [["Eels", "1-2", "1-4"], [inner, "3-4", "—"]]},
        {"name": "Names", "tables": [{"option": "Clan", "table": [{"min": 1, "result": "Reed"}]}]},
    ]
    assert summary(json.dumps(file)) == [
        "Lowland: Fen (1d4) 1–2 Eels; 3–4 [[Omens]]",
        "Lowland: Mere (1d4) 1–4 Eels",
        "Omens (1d1) 1 Moon",
        "Names (Clan) (1d1) 1 Reed",
    ]


def foundry_rows(*results, **table):
    (read_back,) = as_written(json.dumps({"name": "Fen", "results": results, **table}).encode(), "Fen.json")
    return read_back.rows


def test_foundry_secrets_go_to_the_notes():
    secret = "<section id='s' class='wide secret'><section>She is</section> a hag.</section>"
    assert foundry_rows(
        {"range": [1, 2], "description": f"<p>A nun.</p>{secret}"},
        {"range": [2, 2], "text": "Owls"},
        {"range": [3, 3], "text": secret},
    ) == (
        Row(1, 1, "A nun.", "She is a hag."),
        Row(2, 2, "A nun. and Owls", "She is a hag."),
        Row(3, 3, "Something secret", "She is a hag.", Columns(kind=Kind.EVENT)),
    )


@pytest.mark.parametrize(
    ("replacement", "columns"),
    [(True, [None, Columns(drawn=True)]), (False, [Columns(unique=True), Columns(unique=True, drawn=True)])],
)
def test_foundry_remembers_what_was_drawn(replacement, columns):
    results = {"range": [1, 1], "text": "Owls", "drawn": False}, {"range": [2, 2], "text": "Elk", "drawn": True}
    assert [row.columns for row in foundry_rows(*results, replacement=replacement)] == columns
