"""The log's entries, in words."""

from datetime import UTC, datetime
from functools import lru_cache

from bot.game import notices
from bot.parsing.durations import spoken
from bot.text import clock, notes
from bot.text.escaping import escape
from bot.text.notices import DOZED, lapsed, lost
from bot.text.story import in_one_line
from bot.text.watch import BLOCKS
from bot.text.words import counted, joined, sentence
from rules.encounter.events import Secret
from rules.exploration.check import TURN, CheckRoll, Pace
from rules.exploration.journey import Stretch
from rules.rolling.groups import Group

LOCK = "🔒 "
_CHECKS = {Pace.TRAVEL: "Check", Pace.TURNS: "Turn", Pace.JOURNEY: "Journey"}


def word(entry: notices.Entry) -> list[str]:
    return _stretch(entry) if isinstance(entry, Stretch) else [_line(entry)]


def as_markdown(at: int, secret: bool, text: str) -> str:
    return f"- {_minute(at // 60)} {LOCK if secret else ''}{escape(text)}\n"


@lru_cache(maxsize=1)
def _minute(minute: int) -> str:
    return datetime.fromtimestamp(60 * minute, UTC).isoformat(" ")[:16]


def _line(entry: notices.Entry) -> str:
    match entry:
        case notices.Told(by, stories, check):
            told = joined([*map(in_one_line, stories), check and f"[check {clock.check_die(check)}]"])
            return f"{by}: {told}" if by else told
        case notices.Began(where):
            return joined(["An encounter begins.", where and clock.whereabouts(where)])
        case Group():
            return notes.dossier(entry)
        case Secret():
            return sentence(notes.secret(entry))
        case notices.Hit(pace, roll, empty):
            outcome = "a hit, but the table says that nothing comes" if empty else "an encounter"
            return f"{_CHECKS[pace]}: {outcome} ({clock.check_die(roll)})."
        case notices.Lost(days):
            return lost(days)
        case notices.Blocked(block):
            return f"Wanderbot cannot post here: {BLOCKS[block]}."
        case notices.Appointed(who):
            return f"{who.name} becomes the referee."
        case notices.Lapsed(after):
            return lapsed(after)
        case notices.Dozed():
            return DOZED
        case notices.RolledForAbsent(after):
            return f"After {spoken(after)}, surprise is rolled for those who have not."
    return str(entry)


def _stretch(stretch: Stretch) -> list[str]:
    late = [clock.LATE] if stretch.late else []
    if stretch.pace is Pace.TRAVEL:
        return [*late, *map(_quiet_check, stretch.misses)]
    span = _turns(stretch) if stretch.pace is Pace.TURNS else _journey(stretch)
    told = f"{span}: all quiet ({clock.quiet_dice(stretch)})." if stretch.misses else f"{span}."
    return [*late, joined([told, clock.news(stretch)])]


@lru_cache(maxsize=256)
def _quiet_check(roll: CheckRoll) -> str:
    return f"Check: all quiet ({clock.check_die(roll)})."


def _turns(stretch: Stretch) -> str:
    first = stretch.turn - stretch.minutes // TURN + 1
    return f"Turn {first}" if first == stretch.turn else f"Turns {first}–{stretch.turn}"


def _journey(stretch: Stretch) -> str:
    miles = stretch.miles and counted(stretch.miles, "mile")
    return joined([f"A journey of {clock.game_time(stretch.minutes)}", miles, *stretch.weather], ", ")
