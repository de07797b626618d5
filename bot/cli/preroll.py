"""`wanderbot check`: percentile checks rolled ahead of play."""

import json
from collections.abc import Iterator
from random import Random

from bot.text.notes import stat_line
from rules.dice import fair_die
from rules.exploration.check import GAME_HOUR, Result, percentile
from rules.exploration.place import MAX_LEVEL
from rules.exploration.wandering import TABLE_J
from rules.refusal import Refusal
from rules.rolling.links import Drawing
from rules.rolling.roller import Roller
from tables.builtin import bestiary, built_in, terrains

MAX_CHECKS = 1_000_000
USUAL_CHAOS = 2


def pre_roll(
    *, environment: str, level: int, encounter: int, chaos: int | None, times: int, seed: int | None, as_json: bool
) -> Iterator[str]:
    terrain = environment.strip().lower()
    if terrain not in terrains():
        raise Refusal(
            "no-such-place", f"There is no environment called “{environment}”. Choose from: {', '.join(terrains())}."
        )
    if not (1 <= times <= MAX_CHECKS and 1 <= level <= MAX_LEVEL):
        raise Refusal("out-of-range", f"--times goes from 1 to {MAX_CHECKS:,}, and --level from 1 to {MAX_LEVEL}.")
    check = percentile(encounter, min(USUAL_CHAOS, encounter) if chaos is None else chaos, GAME_HOUR)
    die, place, tables = fair_die(Random(seed).random), built_in().place(terrain, level), built_in()
    for number in range(1, times + 1):
        roll, groups = check.roll(die), []
        is_chaos = roll.result is Result.CHAOS
        if roll.hit:
            roller = Roller(Drawing(die, {}), bestiary(), tables.require, place.terrain)
            groups = list(roller.groups(tables.require(TABLE_J if is_chaos else place.table)))
        if as_json:
            encounters = [{"name": group.creature.name, "number": group.number} for group in groups]
            table_roll = groups[0].path[0].total if is_chaos else None
            yield json.dumps(
                {"roll": roll.face, "result": roll.result, "table_roll": table_roll, "encounters": encounters}
            )
        else:
            met = "; then ".join(f"{group.name} ({stat_line(group.creature)})" for group in groups)
            label = "Chaos: " if is_chaos else ""
            yield f"{number:>4}. d100 {roll.face:>3}  {label}{met or 'nothing'}"
