"""Makes places of the tables that a file rolls on first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.creature import name_key
from rules.rolling.table import Table
from tables.importing.limits import MAX_NAME, SuggestedPlace
from tables.importing.places.terrains import terrain_of
from tables.importing.places.titles import read_title
from tables.importing.raw import RawTable, shorten


class _Candidate(NamedTuple):
    table: Table
    raw: RawTable
    place: str
    time: str


def suggest_places(tables: Sequence[Table], raws: Sequence[RawTable], file: str) -> tuple[SuggestedPlace, ...]:
    """One for each table, or pair of day and night tables, that no other links to or that has a check of its own."""
    candidates = [_candidate(table, raw, file) for table, raw in zip(tables, raws, strict=True)]
    groups = list(_paired(_told_apart(candidates)))
    linked: set[str] = set()
    for group in groups:
        own = {name_key(one.table.name) for one in group}
        linked |= {name_key(target) for one in group for target in one.table.links()} - own

    def stands_alone(one: _Candidate) -> bool:
        return name_key(one.table.name) not in linked or bool(one.raw.check and not one.raw.check_is_general)

    return tuple(_place(group) for group in groups if any(map(stands_alone, group)))


def day_tables(tables: Sequence[Table], raws: Sequence[RawTable], file: str) -> dict[str, str]:
    """The day table of each place that has a night table too, by the place's name."""
    candidates = [_candidate(table, raw, file) for table, raw in zip(tables, raws, strict=True)]
    return {day.place: day.table.name for day, *night in _paired(_told_apart(candidates)) if night}


def _candidate(table: Table, raw: RawTable, file: str) -> _Candidate:
    """The nearest words that name a place: its column's header, its title, the heading above that, or the file."""
    nearest_first = [raw.label, raw.title] if raw.one_of_several else [raw.title or table.name]
    titles = [read_title(text) for text in (*nearest_first, raw.within, file)]
    at = next((at for at, title in enumerate(titles) if title.place), len(titles) - 1)
    time = next((title.time for title in titles[: at + 1] if title.time), "")
    return _Candidate(table, raw, shorten(titles[at].place or file, MAX_NAME) or table.name, time)


def _told_apart(candidates: list[_Candidate]) -> list[_Candidate]:
    """Tables that would be the same place at the same time, such as two called Winter, keep their whole names."""
    uses = Counter((name_key(one.place), one.time) for one in candidates)
    return [
        one if uses[name_key(one.place), one.time] == 1 else one._replace(place=one.table.name, time="")
        for one in candidates
    ]


def _paired(candidates: list[_Candidate]) -> Iterator[list[_Candidate]]:
    """Each place's tables, the day's first. "Fen" serves as the day table of "Fen by night"."""
    places: dict[str, dict[str, _Candidate]] = {}
    for one in candidates:
        places.setdefault(name_key(one.place), {})[one.time] = one
    for times in places.values():
        day = "day" if "day" in times else ""
        if day in times and "night" in times:
            yield [times.pop(day), times.pop("night")]
        for one in times.values():
            yield [one._replace(place=one.table.name) if len(times) > 1 or one.time or day else one]


def _place(group: list[_Candidate]) -> SuggestedPlace:
    first = group[0]
    return SuggestedPlace(
        name=first.place,
        table=first.table.name,
        night=group[1].table.name if len(group) > 1 else "",
        terrain=terrain_of(first.raw.terrain) or terrain_of(first.place),
        check=first.raw.check or group[-1].raw.check,
    )
