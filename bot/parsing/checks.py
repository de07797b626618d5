"""Encounter checks, as books print them: `1 in 6 every 2 turns`, `Roll 1d20 hourly; 18+ is an encounter`.

The period, the Chaos and the die are taken out of the text in turn, wherever they stand. What is left must be the
faces that hit, among words that add nothing. Any other word might change the meaning, so it is refused.
"""

import re
from collections.abc import Iterable

from bot.parsing.durations import DAY, MINUTE, NUMBER_WORDS, parse_duration, spoken
from rules.exploration.check import NO_CHECK, TURN, Check, percentile
from rules.refusal import Refusal

MAX_LENGTH = 200
MAX_SIDES = 1000
LONGEST = 7 * DAY // MINUTE
WATCH = 240
"""Like `TURN` and `LONGEST`, in minutes."""
TRY = "Try 1 in 6 every 2 turns, 18+ on d20 every 4 hours, 10% each day, or none."

_NONE = re.compile(r"none|never|off|no|no (?:random |wandering )?(?:checks?|encounters?|monsters?)")
_ORDINALS = {"other": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_WHEN = r"(?:once |1 )?(?:during|in|by|at|per|each|every|a) (?:the )?"
_DAY_AND_NIGHT = rf"(?<!twice )(?<!times )\b{_WHEN}(?:day|morning|dawn),? and (?:{_WHEN})?(?:night|evening|dusk)\b"
_REWORDINGS = (
    (r"(turns?|watch(?:es)?) \(([0-9]+ (?:min|hour)[a-z]*)\)", r"\1, every \2"),
    (r"[‐-―−]", "-"),
    (r"[*_`\"“”()\[\]]", " "),
    (r" +", " "),
    (r" ?(?:%|per ?cent\b)", "%"),
    (r"\b1?d%|\bpercentile(?: dice| die)?", "d100"),
    (rf"\b({'|'.join(NUMBER_WORDS)})\b", lambda word: str(NUMBER_WORDS[word[1]])),
    (r"\b([0-9]+)[ -]sided(?: die| dice)?", r"d\1"),
    (r"\b1-d(?=[0-9])", "d"),
    (r"(?<=[0-9])[ -](?:chances? )?(?:in|out of)[ -](?=[0-9])", " in "),
    (r"\bhourly\b", "every hour"),
    (r"\bdaily\b", "every day"),
    (r"\bweekly\b", "every week"),
    (_DAY_AND_NIGHT, "twice a day"),
    (r"\bonce\b", "1 times"),
    (r"\btwice\b", "2 times"),
    (r"\bthrice\b", "3 times"),
    (rf"\bevery ({'|'.join(_ORDINALS)}) (?=turn|watch|hour|day)", lambda word: f"every {_ORDINALS[word[1]]} "),
    (r"\bevery ([0-9]+)(?:st|nd|rd|th) ", r"every \1 "),
    (r"\b(?:game|dungeon|exploration|full|10[ -]minute(?= turn)|4[ -]hour(?= watch)) (?=turn|watch|hour|day)", ""),
    (r"\bhalf(?: an?)?[ -](?=hour|day)", "1/2 "),
)

_LENGTH = r"""
    (?: [0-9]+ (?:[./][0-9]+)? [ -]? (?:h|m|d(?![0-9])) | (?: [0-9]+ (?:[./][0-9]+)? [ -]? )?
        (?: turns? | watch(?:es)? | min(?:ute)?s? | hours? | hrs? | days? | weeks? ) ) (?![a-z])
"""
_PERIOD = re.compile(
    rf"""(?: \b (?P<times>[0-9]+) \ ? (?:times|x|checks?) \ ? )?        # 3 times
         (?: \b (?:every|each|per|an?) \  | / \ ? )                     # a
         (?P<length> {_LENGTH} (?: ,? \ ? (?:and\ )? (?=[0-9]) {_LENGTH} )* )  # day
    """,
    re.VERBOSE,
)
_SPAN = r"""
    (?: (?:>=|≥|>|<=|≤|<|at\ least|at\ most|above|over|below|under) \ ? [0-9]+
      | [0-9]+ (?: \ ?\+ | \ (?:or|and)\ (?:higher|more|above|over|up|greater|lower|less|below|under)
                 | \ ? (?:-|to|through) \ ? [0-9]+ )? )
"""
_FACES = rf"{_SPAN} (?: (?: ,\ ? | ,?\ (?:or|and)\ (?:an?\ )? ) {_SPAN} )*"
_PERCENT = r"(?: (?<!\S) [-.] )? [0-9]+ (?:[.,][0-9]+)? %"
_CHAOS = re.compile(
    rf"""\b no\ chaos
       | (?<![0-9.]) (?P<percent_first>{_PERCENT}) \ (?:is\ |of\ |chance\ of\ )? chaos (?! :?\ [0-9] )
       | chaos :?\ (?P<percent>{_PERCENT})
       | chaos :?\ (?:on\ )? (?:an?\ )? (?P<faces>{_FACES})
       | (?<=[,;.]\ ) (?:an?\ )? (?P<faces_first>{_SPAN}) \ (?:is\ |are\ |for\ )? chaos
    """,
    re.VERBOSE,
)
_DIE = re.compile(r"\b([0-9]*)d([0-9]+)\b")
_CHANCE = re.compile(
    rf"""(?P<percent>{_PERCENT})
       | (?P<count>[0-9]+) (?: \ in\  | \ ?[:/]\ ? ) (?P<out_of>[0-9]+)  # 2 in 6, 1:6
       | (?P<faces>{_FACES}) (?: \ in\ (?P<sides>[0-9]+) )?              # 18+, 5 or 6, 1-2 in 6
    """,
    re.VERBOSE,
)
_TABLES_DIE = re.compile(
    r"""(?: [.;] \ + (?:then\ )? | ,?\ +then\  ) roll\ (?:an?\ )? [0-9]*d[0-9]+          # . Roll 1d8
        (?: \ (?: on\ (?:the|this)\ table | below | for\ the\ (?:encounter|monster|result) ) )* [ :]* $
    """,
    re.VERBOSE,
)
_FILLER = """a an and appear appears are at be chance chances check checked checks die dm encounter encountered
    encounters end exploration for frequency gm happens has if in indicates indicating is it made make means monster
    monsters needed occur occurring occurs of on or random referee result results roll rolled rolling rolls should spent
    that the there throw time times travel using wandering when with"""


def parse_check(typed: str, minutes: int | None = None) -> Check:
    """`minutes` is the period to use if none is typed."""
    text = " ".join(typed.lower().split()).rstrip(".")
    if len(text) > MAX_LENGTH:
        raise Refusal("check-unreadable", f"That is too long for a check. {TRY}")
    if _NONE.fullmatch(text):
        return NO_CHECK
    text = _without_the_tables_die(_plain(text))
    _refuse_what_no_check_can_do(text)

    periods, text = _take(_PERIOD, text)
    chaos, text = _take(_CHAOS, text)
    dice, text = _take(_DIE, text)
    chances, text = _take(_CHANCE, text)
    if unknown := [word for word in re.findall(r"[^\s,;:.!|=-]+", text) if word not in _FILLER.split()]:
        raise Refusal("check-unreadable", f"I cannot tell what “{unknown[0][:40]}” means in a check. {TRY}")
    if not chances:
        raise Refusal("check-no-chance", f"That does not say which rolls bring an encounter. {TRY}")
    if len(chances) > 1 or len(chaos) > 1:
        raise Refusal("check-two-chances", f"That gives more than one chance, and a check has only one. {TRY}")
    return _check(chances[0], chaos[0] if chaos else None, dice, _minutes(periods, minutes))


def parse_faces(typed: str, sides: int) -> tuple[int, ...]:
    """The faces alone, as in `1-2`, `5 or 6` or `5+`."""
    text = _plain(typed.lower())
    spans, rest = _take(re.compile(_SPAN, re.VERBOSE), text)
    if not spans or re.sub(r"[|,;\s]|or|and", "", rest):
        raise Refusal("check-faces", f"I cannot read “{typed}” as faces of a d{sides}. Try 6, 1-2, or 5 or 6.")
    return _faces(text, sides)


def _plain(text: str) -> str:
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text)
    return text


def _without_the_tables_die(text: str) -> str:
    """In "1 on d6 every turn. Roll d8:" the check already has its die. In "On a 1, every turn. Roll d6" it has not."""
    rest = _TABLES_DIE.sub("", text)
    return rest if _DIE.search(rest) or re.search(r"%|[0-9] in [0-9]", rest) else text


def _refuse_what_no_check_can_do(text: str) -> None:
    if found := re.search(r"\b(round|hex|mile|room|rest)(?:e?s)?\b", text):
        raise Refusal(
            "check-not-by-time",
            f"Checks go by the clock, not by the {found[1]}. Give a time, as in every turn or every 4 hours.",
        )
    if re.search(r"\b(?:night|nights|nightly|dawn|dusk|morning|evening|by day)\b", text):
        raise Refusal(
            "check-time-of-day",
            "A check has the same chance by day and by night. For one check in each, try 2 in 6 twice a day.",
        )
    if re.search(r"\b(?:every|each|per) [0-9]*(?:d|-| to | or )[0-9]+ (?:turn|watch|min|hour|day)", text):
        raise Refusal("check-period-varies", "A check has one fixed period. Choose one, such as every 2 turns.")
    if re.search(r"d[0-9]+ ?[+-] ?[0-9]", text):
        raise Refusal("check-one-die", f"A check is one die, with nothing added. Give the faces that hit. {TRY}")


def _take(pattern: re.Pattern[str], text: str) -> tuple[list[re.Match[str]], str]:
    """The matches, and the text with a bar for each, so that what stood on either side does not run together."""
    return list(pattern.finditer(text)), pattern.sub("|", text)


def _check(chance: re.Match[str], chaos: re.Match[str] | None, dice: list[re.Match[str]], minutes: int) -> Check:
    sides = _sides(chance, dice)
    chaos_percent = chaos and (chaos["percent"] or chaos["percent_first"])
    chaos_faces = chaos and (chaos["faces"] or chaos["faces_first"])
    if chance["percent"] and not chaos_faces:
        check = percentile(_percent(chance["percent"]), _percent(chaos_percent or "0%"), minutes)
        return check if check.hits else NO_CHECK
    if chaos_percent or chance["percent"]:
        raise Refusal(
            "check-chaos-mixed",
            "Give the chance and its Chaos in the same way: 10%, 2% Chaos; or 18+ on d20, Chaos on 20.",
        )
    if chance["count"] and int(chance["count"]) > sides:
        raise Refusal("check-faces", f"A chance cannot be more than {sides} in {sides}.")
    hits = tuple(range(1, int(chance["count"]) + 1)) if chance["count"] else _faces(chance["faces"], sides)
    of_chaos = _faces(chaos_faces, sides) if chaos_faces else ()
    if not set(of_chaos) <= set(hits):
        raise Refusal("chaos-above-encounter", "Chaos must be on faces that also bring an encounter.")
    return Check(sides, hits, minutes, of_chaos) if hits else NO_CHECK


def _sides(chance: re.Match[str], dice: list[re.Match[str]]) -> int:
    if any(die[1] not in ("", "1") or die[2] in ("66", "666") for die in dice):
        raise Refusal("check-one-die", f"A check is one die, and that roll takes several. {TRY}")
    implied = "100" if chance["percent"] else chance["out_of"] or chance["sides"]
    named = {int(sides) for sides in (implied, *(die[2] for die in dice)) if sides}
    if not named:
        faces = chance["faces"][:40]
        raise Refusal("check-no-die", f"{faces} on which die? Name it, as in 1 on d6, or give a chance, as in 10%.")
    if len(named) > 1:
        raise Refusal("check-one-die", f"A check is one die, and that names more than one. {TRY}")
    if not 1 <= (sides := named.pop()) <= MAX_SIDES:
        raise Refusal("check-die-size", f"A check’s die has from 1 to {MAX_SIDES} sides.")
    # "2 in d6" may be two chances in six, or the one face.
    count = chance["faces"] or ""
    if count.isdigit() and int(count) > 1 and re.match(r" in (?:an? )?\|", chance.string[chance.end() :]):
        raise Refusal("check-ambiguous", f"Is that {count} in {sides}, or only a roll of {count}? Write one of those.")
    return sides


def _percent(text: str) -> int:
    if not text[:-1].isdigit():
        raise Refusal("chance-range", "A percentage is a whole number from 0 to 100. For a finer chance, try 1 in 200.")
    return int(text[:-1])


def _faces(text: str, sides: int) -> tuple[int, ...]:
    return tuple(sorted({face for span in re.findall(_SPAN, text, re.VERBOSE) for face in _span(span, sides)}))


def _span(text: str, sides: int) -> Iterable[int]:
    # A d10 shows its ten as 0, and percentile dice show a hundred as 00.
    top = {10: "0", 100: "00"}.get(sides)
    numbers = [sides if number == top else int(number) for number in re.findall("[0-9]+", text)]
    low, high = numbers[0], numbers[-1]
    if re.match(">(?!=)|above|over", text):
        low, high = low + 1, sides
    elif re.match("<(?!=)|below|under", text):
        low, high = 1, high - 1
    elif re.search(r"[>≥+]|least|higher|more|above|over|up|greater", text):
        high = sides
    elif re.search("[<≤]|most|lower|less|below|under", text):
        low = 1
    if not 1 <= low <= high <= sides:
        raise Refusal("check-faces", f"A d{sides} cannot roll {text[:40]}. Give faces from 1 to {sides}, lowest first.")
    return range(low, high + 1)


def _minutes(periods: list[re.Match[str]], default: int | None) -> int:
    # Books often say it twice: "every 3 turns (every 30 minutes)".
    lengths = {_period(period) for period in periods}
    if len(lengths) > 1:
        raise Refusal("check-two-periods", "That gives more than one period. Choose one, such as every 2 turns.")
    if lengths:
        return lengths.pop()
    if default is None:
        raise Refusal("check-no-period", "How often is it checked? Add the likes of every 2 turns, hourly or each day.")
    return default


def _period(period: re.Match[str]) -> int:
    if counted := re.fullmatch(r"([0-9]*)[ -]?(turn|watch)(?:e?s)?", period["length"]):
        seconds = int(counted[1] or 1) * (TURN if counted[2] == "turn" else WATCH) * MINUTE
    else:
        seconds = parse_duration(period["length"], "the period", 0, 365 * DAY)
    times = int(period["times"] or 1)
    if not (times and TURN * MINUTE * times <= seconds <= LONGEST * MINUTE * times):
        raise Refusal("check-period-range", f"Make the period from 1 turn ({TURN} minutes) to 7 days.")
    turns, spare = divmod(seconds, TURN * MINUTE * times)
    if spare:
        raise Refusal(
            "check-period-turns",
            f"A period is a whole number of {TURN}-minute turns. "
            f"Try every {spoken(turns * TURN * MINUTE)} or every {spoken((turns + 1) * TURN * MINUTE)}.",
        )
    return turns * TURN
