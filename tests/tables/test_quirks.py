"""One small file for each quirk that referees' tables have, and its right reading."""

import pytest

from tables.importing.numbering.spans import OPEN, read_roll
from tables.importing.pipeline import read
from tests.tables.importing_kit import refusal, summary


def problems(text: str) -> str:
    return " ".join(read(text.encode(), "Mine.txt").problems)


@pytest.mark.parametrize(
    ("written", "spans"),
    [
        ("01–05", [(1, 5)]),
        ("1 - 5", [(1, 5)]),
        ("1--5", [(1, 5)]),
        ("1 or 2", [(1, 2)]),
        ("3 to 6", [(3, 6)]),
        ("13,14", [(13, 14)]),
        ("1, 3, 5", [(1, 1), (3, 3), (5, 5)]),
        ("≤ 1", [(-OPEN, 1)]),
        ("<3", [(-OPEN, 2)]),
        ("12+", [(12, OPEN)]),
        ("100 or more", [(100, OPEN)]),
        ("-2", [(-2, -2)]),
        ("−3 to −1", [(-3, -1)]),
        ("**1.**", [(1, 1)]),
        ("d1.", [(1, 1)]),
        ("96–00", [(96, 100)]),
        ("99, 00", [(99, 100)]),
        ("9-0", [(9, 10)]),
        ("1,000", [(1000, 1000)]),
    ],
)
def test_rolls(written: str, spans: list[tuple[int, int]]) -> None:
    roll = read_roll(written)
    assert roll and list(roll.spans) == spans


@pytest.mark.parametrize("written", ["d6", "2d4", "3 orcs", "1.5", "", "–", "²"])
def test_what_is_no_roll(written: str) -> None:
    assert read_roll(written) is None


OWLS = ["Mine (1d4) 1–2 Owls; 3–4 Moths"]
FOUR = ["Mine (1d4) 1 Owls; 2 Moths; 3 Toads; 4 Newts"]
READINGS = {
    "a dash for a result": ("1. Owls\n2. —\n3 Toads\n4 –", ["Mine (1d4) 1 Owls; 2 —; 3 Toads; 4 –"]),
    "a dash before a line break": ("1 —\nOwls\n2 —\nMoths\n3 —\nToads\n4 —\nNewts", FOUR),
    "no header": ("| 1-2 | Owls |\n|-|-|\n| 3-4 | Moths |", OWLS),
    "empty header": ("| | |\n|-|-|\n| 1-2 | Owls |\n| 3-4 | Moths |", OWLS),
    "bold header in row 1": ("| | |\n|-|-|\n| **d4** | **Seen** |\n| 1-2 | Owls |\n| 3-4 | Moths |", OWLS),
    "no outer bars": ("d4 | Seen\n--|--\n1-2 | Owls\n3-4 | Moths", OWLS),
    "callout": ("> [!note]\n> | d4 | Seen |\n> |-|-|\n> | 1-2 | Owls |\n> | 3-4 | Moths |", OWLS),
    "homebrewery": ("{{wide\n##### Mine\n|d4|Seen|\n|:-:|:-|\n|1-2|Owls|\n|3-4|Moths|\n}}\n\\page", OWLS),
    "html table": ("<table><tr><th>d4<th>Seen<tr><td>1-2</td><td>Owls</td><tr><td>3-4<td>Moths</table>", OWLS),
    "front matter": ("---\ntags:\n- a\n- b\n---\n1-2 Owls\n3-4 Moths", OWLS),
    "code fence": ("```csv\nd4,Seen\n1-2,Owls\n3-4,Moths\n```", OWLS),
    "markup": ("1-2 <b>[Owls](owls.md)</b>\n3-4 _[[Moth|Moths]]_", OWLS),
    "cell to a line": ("|\nd4 |\nSeen |\n|\n1 - 2 |\nOwls |\n|\n3 - 4 |\nMoths |\nNext page", OWLS),
    "number on its own line": ("1-2\nOwls\n3-4\nMoths", OWLS),
    "listed numbers": ("1,2 Owls\n3,4 Moths", OWLS),
    "open ends": ("d4\n≤ 2 Owls\n3+ Moths", OWLS),
    "from and to": ("Min,Max,Result\n1,2,Owls\n3,4,Moths", OWLS),
    "from and to, unheaded": ("1,2,Owls\n3,4,Moths", OWLS),
    "settings line": ("Seed,7,Mode,fast\nName,Kind,Size,Roll\nOwls,bird,small,1-2\nMoths,bug,tiny,3-4", OWLS),
    "weights": ("Encounter,Weight\nOwls,2\nMoths,2", OWLS),
    "repeated header": ("d4,Seen\n1-2,Owls\nd4,Seen\n3-4,Moths", OWLS),
    "dates": ("d4,Seen\n2-Jan,Owls\n2031-03-04,Moths", OWLS),
    "wrong die": ("| d20 | Seen |\n|-|-|\n| 1-2 | Owls |\n| 3-4 | Moths |", OWLS),
    "out of order": ("d4,Seen\n3-4,Moths\n1-2,Owls", OWLS),
    "price list beside it": ("1-2 Owls\n3-4 Moths\n\n| Gear | Cost |\n|-|-|\n| Net | 1 gp |\n| Jar | 2 gp |", OWLS),
    "spaced columns": ("d4   Monster  Notes\n1-2  Owls     Quiet\n3-4  Moths    Dusty", OWLS),
    "range last": ("Owls 1-2\nMoths 3-4", OWLS),
    "range last, under a title": ("Mine\nOwls (1 - 2)\nMoths .... 3–4", OWLS),
    "range last, in bullets": ("- Owls: 1-2\n- Moths: 3-4", OWLS),
    "counts last": ("Owls 1-3\nMoths 2-8", ["Mine (1d2) 1 Owls 1-3; 2 Moths 2-8"]),
    "percentages": ("Owls (70%)\n30% Moths", ["Mine (1d100) 1–70 Owls; 71–100 Moths"]),
    "homebrewery styles": ("|d4|Seen|\n|-|-|\n|1-2|{{pen,color:red Owls}}|\n|3-4|Moths {margin:0}|", OWLS),
    "column break": ("|d4|Seen|\n|-|-|\n|1-2|Owls|\n{wide}\n\\column\n| d4 | Seen |\n|-|-|\n|3-4|Moths|", OWLS),
    "page break in a paste": ("d4 Encounter\n1-2 Owls\nd4 Encounter\n3-4 Moths", OWLS),
    "typesetting": ("1 A ﬁre sala-\nmander\n2 A half-\nelf", ["Mine (1d2) 1 A fire salamander; 2 A half-elf"]),
    "a requirement belongs to its row": ("d4,Bird,Requirement\n1-2,Owls,Dusk\n3-4,Moths,A lamp", OWLS),
    "figures are no rolls": ("Monster,Threat\nOwls,4\nMoths,5\nToads,6\nNewts,7", FOUR),
    "frequency in words": ("Monster,Frequency\nOwls,Common\nMoths,Rare\nToads,Rare\nNewts,Common", FOUR),
    "roll20, no space before a weight": (
        "!import-table-item --Mine --Owls--2 --\n!import-table-item --Mine --Moths --2 --",
        OWLS,
    ),
    "day and night in brackets": (
        "d1,Monster (day),Monster (night)\n1,Larks,Owls",
        ["Mine: Monster (day) (1d1) 1 Larks", "Mine: Monster (night) (1d1) 1 Owls"],
    ),
    "a forum post": (
        "Wetlands\n\nd2 Fen\n\n    Eels\n\n    Newts\n\nd3 Tor\n\n    Owls\n\n    Rams\n\n    Elk",
        ["d2 Fen (1d2) 1 Eels; 2 Newts", "d3 Tor (1d3) 1 Owls; 2 Rams; 3 Elk"],
    ),
    "a forum post that lost numbers": (
        "d2 Fen\n1. Eels\n2. Newts\n\nd8 You see...\n\n    A\n\n    B\n    3. C\n    4. D" + "\n\n    E" * 4,
        ["d2 Fen (1d2) 1 Eels; 2 Newts", "d8 You see... (1d8) 1 A; 2 B; 3 C; 4 D; 5 E; 6 E; 7 E; 8 E"],
    ),
    "roll20's escaped dashes": ("!import-table-item --Fen --Eels[TABLEEXPORT:ESCAPE]big", ["Fen (1d1) 1 Eels--big"]),
    "rows that begin with a die": ("Elk\nd4 owls\nd6 eels", ["Mine (1d3) 1 Elk; 2 d4 owls; 3 d6 eels"]),
    "spaces in a tabbed list": ("Mine:\n1   Owls\n2\tMoths\n3\tToads\n4\tNewts", FOUR),
    "a row with no comma": ("d4,Seen\n1,Owls\n2 Moths\n3,Toads\n4,Newts", FOUR),
    "rows typed under a pipe table": ("|d4|Seen|\n|-|-|\n|1|Owls|\n|2|Moths|\n3. Toads\n4 Newts", FOUR),
    "rows parted by breaks": ("1. Owls<br>2. Moths <br/> 3: Toads<br>\n4. Newts", FOUR),
    "a break inside a row": ("1-2 Owls<br>7 of them\n3-4 Moths", ["Mine (1d4) 1–2 Owls 7 of them; 3–4 Moths"]),
    "wrapped inside markup": (
        "1. **Two\n   owls** in [an\n   oak](oak.md)\n2. Moths",
        ["Mine (1d2) 1 Two owls in an oak; 2 Moths"],
    ),
    "wrapped inside brackets": (
        "1 Owls (hp 3,\n2, 2, AC 7)\n2 Moths",
        ["Mine (1d2) 1 Owls (hp 3, 2, 2, AC 7); 2 Moths"],
    ),
    "a bracket never closed": ("1) Owls (grey\n2) Moths", ["Mine (1d2) 1 Owls (grey; 2 Moths"]),
    "a title in the header": ("It was wet.\n\nd4 Fen\n1-2,Owls\n3-4,Moths", ["Fen (1d4) 1–2 Owls; 3–4 Moths"]),
    "an indented caption": (
        "<table>\n\t<caption>Fen &amp; <i>tor</i></caption>\n\t<tr><td>1-4</td><td>&lt;Owls&gt;</td></tr></table>",
        ["Fen & tor (1d4) 1–4 <Owls>"],
    ),
    "a web page": (
        "<!DOCTYPE html><style>p {\nmargin: 0;\n}</style><h2>Fen</h2><ul><li><a href='#a'>Top</a></li></ul>"
        "<ol>\n<li><p>Grey\nowls</p><li>Moths</ol>",
        ["Fen (1d2) 1 Grey owls; 2 Moths"],
    ),
    "html spans": (
        "<table><tr><th>d3<th>Day<th>Night<tr><td>1<td rowspan=2>Larks<td>Owls<tr><td>2<td>Bats"
        "<tr><td>3<td colspan=2>Rain</table>",
        ["Mine: Day (1d3) 1 Larks; 2 Larks; 3 Rain", "Mine: Night (1d3) 1 Owls; 2 Bats; 3 Rain"],
    ),
    "homebrewery spans": (
        "| d3 | Day | Night |\n|-|-|-|\n| 1 | Two | Owls |\n| 2 | larks ^| Bats |\n| 3 | Rain ||",
        ["Mine: Day (1d3) 1 Two larks; 2 Two larks; 3 Rain", "Mine: Night (1d3) 1 Owls; 2 Bats; 3 Rain"],
    ),
    "a roll that spans rows": (
        "| d2 | Seen |\n|-|-|\n| 1 | Owls |\n|  ^| Bats |\n| 2 | Moths |",
        ["Mine (1d2) 1 Owls; Bats; 2 Moths"],
    ),
    "a footnote is no span": ("| 1 | Owls |\n| 2 | Bats ^ |", ["Mine (1d2) 1 Owls; 2 Bats ^"]),
    "an empty cell is no span": (
        "|d2|Day|Night|\n|1|Larks|Owls|\n|2|Bees||",
        ["Mine: Day (1d2) 1 Larks; 2 Bees", "Mine: Night (1d2) 1 Owls"],
    ),
    "a table of attacks": ("d4,Attack,Notes\n1-2,Owls,a\n3-4,Moths,b", OWLS),
    "no-break spaces": ("##\xa0Fen\n1-2\xa0Owls\n3-4\xa0Moths", ["Fen (1d4) 1–2 Owls; 3–4 Moths"]),
    "bars in list items": ("1. Owls\n2. Moths |\n3. Elk", ["Mine (1d3) 1 Owls; 2 Moths |; 3 Elk"]),
    "bare lines": ("Owls\nMoths\nToads\nNewts", FOUR),
    "bullets": ("- Owls\n- Moths\n- Toads\n- Newts", FOUR),
    "bare column": ("Encounter\nOwls\nMoths\nToads\nNewts", FOUR),
    "one pipe column": ("| Seen |\n|-|\n| Owls |\n| Moths |\n| Toads |\n| Newts |", FOUR),
    "all numbered 1": ("1. Owls\n1. Moths\n1. Toads\n1. Newts", FOUR),
    "mixed markers": ("d1. Owls\nd2. Moths\n**3.** Toads\n4) Newts", FOUR),
    "two-up": ("|1|Owls|3|Toads|\n|2|Moths|4|Newts|", FOUR),
    "two-up, read across": ("d4,Seen,d4,Seen\n1,Owls,2,Moths\n3,Toads,4,Newts", FOUR),
    "two-up paste": ("1 Owls 3 Toads\n2 Moths 4 Newts", FOUR),
    "one line": ("1. Owls 2. Moths 3. Toads 4. Newts", FOUR),
    "rolls along the top": ("|d4|1|2|3|4|\n|-|-|-|-|-|\n|Seen|Owls|Moths|Toads|Newts|", FOUR),
    "lost numbers": ("d4\n\nOwls\n\n2. Moths\n\nToads\n\n4. Newts", FOUR),
    "prose after": ("1. Owls\n2. Moths\n3. Toads\n4. Newts\n\nThat is all of them.", FOUR),
    "wrapped": (
        "1 A jar holding\n2 pale newts\n2 A net\nfull of owls",
        ["Mine (1d2) 1 A jar holding 2 pale newts; 2 A net full of owls"],
    ),
    "dice are no header": ("| 2d4 owls | asleep |\n| A moth | lost |", ["Mine (1d2) 1 2d4 owls; 2 A moth"]),
    "counts, not rolls": ("3 owls\nA moth\n2 toads", ["Mine (1d3) 1 3 owls; 2 A moth; 3 2 toads"]),
    "dash, then a count": ("1 - 2 owls\n2 - 6 moths", ["Mine (1d2) 1 2 owls; 2 6 moths"]),
    "unquoted commas": ("1-2, Owls, asleep\n3-4, Moths", ["Mine (1d4) 1–2 Owls, asleep; 3–4 Moths"]),
    "speech": ('1\t"Halt," he says\n2\t"Who goes\n3\tOwls', ['Mine (1d3) 1 "Halt," he says; 2 "Who goes; 3 Owls']),
    "times signs": ("1. 2d4*10 bats and 1d4*5 rats\n2. Owls", ["Mine (1d2) 1 2d4*10 bats and 1d4*5 rats; 2 Owls"]),
    "2d6": ("2-6 Owls\n7-12 Moths", ["Mine (2d6) 2–6 Owls; 7–12 Moths"]),
    "3d6": ("3-9 Owls\n10-18 Moths", ["Mine (3d6) 3–9 Owls; 10–18 Moths"]),
    "d66": ("11-36 Owls\n41-66 Moths", ["Mine (1d66) 11–36 Owls; 41–66 Moths"]),
    "a flat 66": ("1-30 Owls\n31-66 Moths", ["Mine (1d6+6×(1d11-1)) 1–30 Owls; 31–66 Moths"]),
    "00 on top": ("01-99 Owls\n00 Moths", ["Mine (1d100) 1–99 Owls; 100 Moths"]),
    "0 on top": ("1-9 Owls\n0 Moths", ["Mine (1d10) 1–9 Owls; 10 Moths"]),
    "00 as zero": ("00 Owls\n01-99 Moths", ["Mine (1d100-1) 0 Owls; 1–99 Moths"]),
    "modifiers": ("|d4 + level|Seen|\n|1-4|Owls|\n|5-9|Moths|", ["Mine (1d4) 1–4 Owls; 5–9 Moths"]),
    "narrower wins": ("d6,Seen\n1-6,Owls\n3,Moths", ["Mine (1d6) 1–2 Owls; 3 Moths; 4–6 Owls"]),
    "then the earlier": ("d4,Seen\n1-3,Owls\n2-4,Moths", ["Mine (1d4) 1–3 Owls; 4 Moths"]),
    "day and night": (
        "d2,Day,Night\n1,Larks,Owls\n2,Bees,Moths",
        ["Mine: Day (1d2) 1 Larks; 2 Bees", "Mine: Night (1d2) 1 Owls; 2 Moths"],
    ),
    "a range for each terrain": (
        "Monster,Fen,Tor\nOwls,1-2,1-6\nNewts,3-4,—",
        ["Mine: Fen (1d4) 1–2 Owls; 3–4 Newts", "Mine: Tor (1d6) 1–6 Owls"],
    ),
    "regions": (
        "Region,Weight,Result\nFen,2,Newts\nTor,1,Owls\nFEN,1,Eels",
        ["Fen (1d3) 1–2 Newts; 3 Eels", "Tor (1d1) 1 Owls"],
    ),
    "stacked": (
        "Fen,\nd2,Seen\n1,Eels\n2,Newts\n,\nTor,\nd4,Seen\n1-4,Owls",
        ["Fen (1d2) 1 Eels; 2 Newts", "Tor (1d4) 1–4 Owls"],
    ),
    "side by side": (
        "Fen,,,Tor,\nd2,Seen,,d4,Seen\n1,Eels,,1-4,Owls\n2,Newts,,,",
        ["Fen (1d2) 1 Eels; 2 Newts", "Tor (1d4) 1–4 Owls"],
    ),
    "two lists": (
        "Fen\n1 Eels\n2 Newts\n\nTor\n1 Owls\n2 Rams",
        ["Fen (1d2) 1 Eels; 2 Newts", "Tor (1d2) 1 Owls; 2 Rams"],
    ),
    "same heading twice": (
        "# Fen [wet]\n1-4 Eels\n# fen (wet)\n1-6 Newts",
        ["Fen (wet) (1d4) 1–4 Eels", "fen (wet) 2 (1d6) 1–6 Newts"],
    ),
    "obsidian": (
        "|`dice: 1d2`|Sky|\n|-|-|\n|1|`dice: 2d4|nodice` owls|\n"
        "|2|`dice: [[Old name#^low]]` or `dice: [](Old%20name.md#^low)`|"
        "\n^high\n\n|dice:1d%|Ground|\n|-|-|\n|1-100|Newts|\n\n^low",
        ["Sky (1d2) 1 2d4 owls; 2 [[Ground]] or [[Ground]]", "Ground (1d100) 1–100 Newts"],
    ),
    "the same block ID in another note": (
        "|d1|Sky|\n|-|-|\n|1|`dice: [[Birds#^main]]`|\n^main",
        ["Mine (1d1) 1 [[Birds: main]]"],
    ),
    "roll20": (
        "!import-table --Fen --hide\n!import-table-item --Fen --<%%91%%>[1d4]<%%93%%> eels <%%-%%> big --2 --\n"
        "!import-table-item --Fen --[[1t[tor]]]\n!import-table-item --Tor --Owls --1 --owl.png",
        ["Fen (1d3) 1–2 1d4 eels -- big; 3 [[Tor]]", "Tor (1d1) 1 Owls"],
    ),
}


@pytest.mark.parametrize("quirk", READINGS)
def test_quirk(quirk: str) -> None:
    text, expected = READINGS[quirk]
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("d20,Seen\n1-5,Owls\n9-20,Moths", "No row covers 6–8"),
        ("d20,Seen\n1-11,Owls\n9-20,Moths", "overlap on 9–11"),
        ("d101,Seen\n1-100,Owls", "says 1d101"),
        ("d6,Seen\n1-6,Owls\n7+,Moths", "only with a modifier"),
        ("d4,Seen\n2-Jan,Owls\n3-4,Moths", "“2-Jan” as 1–2"),
        ("d4,Seen\n1,Owls\ntwo,Bats\n3-4,Moths", "“two” (line 3)"),
        ("d1,Monster,MV\n1,Owls,12", "look like inches"),
        ("d1,Bird,Plumage\n1,Owls,Grey", "a table apart from “Bird”"),
        ("1 Owls\n2 Bats\n117\n3 Newts", "“117” (line 3): it may be a page number"),
        ("1-2 Owls\n3-4 Bats\n# Gear\n|Kit|Cost|\n|-|-|\n|Net|1 gp|", "not for rolling: Gear (line 6)"),
        ("1. Owls\n2. [[Peaks]]", "links to “Peaks”"),
    ],
)
def test_the_referee_is_told(text: str, told: str) -> None:
    assert told in problems(text)


def test_a_link_to_a_known_table_is_no_problem() -> None:
    assert read(b"1. Owls\n2. [[High Peaks]]", "Mine.txt", {"high peaks"}).problems == ()


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b" \n", "empty-file", ""),
        (b"d2,Encounter,Unique\n1,,yes\n2,,no", "no-results", "line 2"),
        (b"Hello.", "no-table", ""),
        (b"%PDF-1.7 1 0 obj", "not-text", ""),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\x81", "not-text", ""),
        (b"PK\x03\x04 cut short", "damaged-workbook", ""),
        (b'{"name": "Fen",\n "results": [}', "broken-json", "line 2"),
        (b'{"name": "Fen", "formula": "1d2", "results": ["aa", "bb"]}', "no-rows", "other files"),
        (b"!import-table-item --Fen --Eels --lots --", "bad-weight", "line 1"),
        (b"d8,Seen\n1-4,Owls\n2-Mar,Moths\n7-8,Newts", "range-became-date", "line 3"),
        (b'd4,Seen\n1,"Owls\n2,Moths\n3-4,Newts', "open-quote", "line 2"),
    ],
)
def test_refusals_name_the_cause(data, code, cause):
    fault = refusal(data)
    assert fault.code == code and cause in str(fault)


def test_underscores_in_a_file_name_are_spaces():
    assert summary("1-4 Owls", "Old_Wood.txt") == ["Old Wood (1d4) 1–4 Owls"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wandering Monsters\n1-4 Owls", ["Level 2 (1d4) 1–4 Owls"]),
        ("# Met\n|d1|Day|Night|\n|1|Larks|Owls|", ["Level 2: Day (1d1) 1 Larks", "Level 2: Night (1d1) 1 Owls"]),
        (
            "# Met\n1-4 [[birds]]\n# Birds\n1-6 Owls",
            ["Level 2: Met (1d4) 1–4 [[Level 2: Birds]]", "Level 2: Birds (1d6) 1–6 Owls"],
        ),
        ("# Met\n1-3 Owls\n4 [[Met]]", ["Level 2 (1d4) 1–3 Owls; 4 [[Level 2]]"]),
    ],
)
def test_a_typed_name_beats_those_in_the_text(text, expected):
    assert summary(text, name="Level 2") == expected
