"""What only the referee knows, in words."""

from functools import lru_cache

from msgspec.structs import replace

from bot.text.clock import GOING, day_and_hour
from bot.text.story import away
from bot.text.words import capital, joined, listed, sentence
from rules.creature import FIGHT_FIGURES, Creature
from rules.encounter import events, fight
from rules.encounter.state import Encounter
from rules.exploration.scene import Forewarned
from rules.exploration.situation import Situation
from rules.rolling.groups import Group
from tables.builtin import bestiary
from tables.words import SrdFigures, srd

FOREWARNED = {
    Forewarned.NOBODY: "nobody",
    Forewarned.PARTY: "the party",
    Forewarned.CREATURES: "the creatures",
    Forewarned.BOTH: "both sides",
}
_ANOTHER_CREATURE = {"giant", "dire", "huge", "gigantic", "colossal", "undead", "skeletal", "zombie", "of"}
"""After any of these, the rest of a name is not what is met."""


def name_of(group: Group) -> str:
    return group.name or group.tellable or group.alias


def stat_line(creature: Creature, *, srd_figures: bool = False) -> str:
    house = creature.house and "house entry"
    if creature.scenery:
        return joined([house, "a place or event"], " · ")
    stats = (
        house,
        creature.intelligence,
        creature.temper,
        f"move {creature.move}",
        creature.hit_dice and f"HD {creature.hit_dice}",
        f"AC {creature.armour}" if srd_figures and _states_5e_armour(creature) else _armour(creature),
        creature.morale and f"morale {creature.morale}",
        creature.challenge and f"CR {creature.challenge}",
        creature.light and "shows a light",
        creature.noisy and "noisy",
    )
    return joined(stats, " · ")


def fight_sheet(group: Group, hit_points: tuple[int, ...], *, srd_figures: bool, traits: bool = True) -> list[str]:
    """What a fight needs, a line at a time."""
    creature, figures = group.creature, srd_entry(group) if srd_figures else None
    if figures or (srd_figures and _has_a_stat_block(creature)):
        # The bestiary's figures and traits are for older rules.
        unstated: dict[str, object] = {name: "" for name in FIGHT_FIGURES if name not in creature.stated}
        creature = replace(creature, traits=(), **unstated)
    lines = [] if creature.scenery and not creature.name else [sentence(stat_line(creature, srd_figures=srd_figures))]
    if not creature.scenery:
        if figures:
            which = f" ({figures.name.lower()})" if traits and srd(creature.name) != figures else ""
            # The row's word comes before the SRD's.
            lines.insert(
                len(lines) if creature.stated else 0,
                f"SRD{which}: AC {figures.armour_class} · {figures.hit_points} hit points · "
                f"{figures.speed} · CR {figures.challenge}.",
            )
        elif srd_figures and creature.hit_dice and "hit_dice" not in creature.stated:
            lines.append("The 5e rules have no figures for it, so these are from older ones.")
        if creature.attacks:
            lines.append(f"Attacks: {joined([creature.attacks, creature.damage], ', for ')}.")
        elif creature.damage:
            lines.append(f"Damage: {creature.damage}.")
        if creature.hit_points:
            lines.append(f"Hit points: {creature.hit_points}.")
        elif hit_points and not figures:
            more = group.number > len(hit_points) and f"and {group.number - len(hit_points):,} more"
            lines.append(f"Hit points: {joined([*hit_points[: group.number], more], ', ')}.")
    if traits and creature.traits:
        lines.append(sentence("; ".join(creature.traits)))
    return lines


def srd_entry(group: Group) -> SrdFigures | None:
    """By its name or else by what it is, so a kobold assassin is an assassin, and a goblin boss a goblin."""
    creature = group.creature
    if creature.scenery or group.parents:
        return None
    if creature.disguised:
        return _by_last_words(creature.species)
    # An "ash wraith" with a stat block of its own is no wraith.
    if (figures := srd(creature.name)) or _has_a_stat_block(creature):
        return figures
    return _by_last_words(creature.name if creature.article else "") or _by_last_words(creature.species)


def _has_a_stat_block(creature: Creature) -> bool:
    return len(creature.stated) > 1


def _by_last_words(whole: str) -> SrdFigures | None:
    """A wounded scout is a scout, but a sabre-toothed cat is no cat."""
    words = whole.lower().split()
    for at, word in enumerate(words):
        name = " ".join(words[at:])
        if figures := srd(name):
            # The harmless animals lend their names to far fiercer ones.
            return None if at and figures.challenge == "0" else figures
        if word in _ANOTHER_CREATURE or bestiary().find(name):
            break
    return None


def avrae_line(group: Group) -> str:
    """With the row's own armour class and hit points, where they are plain figures."""
    if not (figures := srd_entry(group)):
        return ""
    creature = group.creature
    armour = _states_5e_armour(creature) and creature.armour.isdigit()
    own = [armour and f"-ac {creature.armour}", creature.hit_points.isdigit() and f"-hp {creature.hit_points}"]
    return joined([f'!i madd "{figures.name.lower()}" -n {group.number}', *own])


def background(group: Group) -> list[str]:
    """Anything odd about the row, and its notes."""
    lines = [f"Its parents: {listed(parent.counted(1) for parent in group.parents)}."] if group.parents else []
    lines += (f"There is no table called “{name}”, so its link was not rolled." for name in group.missing)
    if group.stood_in:
        lines.append("Your table could not be rolled, so the built-in one stood in. /log says why.")
    if group.creature.house:
        lines.append("A house entry of Wanderbot’s: the source’s row is lost.")
    if not group.sure and not group.missing:
        lines.append("How this plays is a guess.")
    return [*lines, *(f"Notes: {sentence(note)}" for note in group.notes)]


def how_rolled(group: Group) -> str:
    path = " → ".join(f"{roll.table}, {roll.dice}" for roll in group.path)
    return joined([path, group.counts and f"dice {', '.join(group.counts)}"], " · ")


def dossier(group: Group) -> str:
    """All that is known of a group, for the log."""
    row = group.text and f"The row: {sentence(group.text)}"
    figures = _figures(group.creature)
    return joined([sentence(group.name or "an event"), figures, row, *background(group), sentence(how_rolled(group))])


def secret(event: events.Secret) -> str:
    match event:
        case events.SecretDice(their_face, distance):
            return joined(
                [their_face and f"their surprise d6: {their_face}", distance and f"distance {distance}"], " · "
            )
        case events.ReactionDice(rolled, modifier):
            return f"reaction rolled {rolled}" + (f", {modifier:+}" if modifier else "")
        case events.Needed(chance):
            return f"getting away needed {chance} or under"
    raise AssertionError(event)


def adjusted(before: Encounter, after: Encounter) -> str:
    was, now, old, new = before.meeting, after.meeting, before.group, after.group
    mind = "not a creature" if new.creature.scenery else new.creature.intelligence
    same_mind = (old.creature.scenery, old.creature.intelligence) == (new.creature.scenery, new.creature.intelligence)
    moved = (was.distance, before.yards) != (now.distance, after.yards)
    changes = [
        old.number != new.number and f"number {new.number:,}",
        not same_mind and mind,
        moved and now.distance and f"{away(now.distance, bool(after.yards))} away",
        was.modifier != now.modifier and f"reaction {now.modifier:+}",
        bool(was.strong) != bool(now.strong) and f"the party is {'' if now.strong else 'not '}obviously strong",
    ]
    return f"Adjusted: {joined(changes, ', ') or 'nothing has changed'}."


def morale(result: fight.Morale, creature: Creature) -> str:
    against = f"morale {result.morale}" if creature.morale else f"an assumed morale of {result.morale}"
    return f"2d6 gives {result.roll} against {against}: they {'break' if result.broken else 'hold'}."


def scene(situation: Situation) -> list[str]:
    """The hour, how the party goes, and the conditions."""
    state, terrain, weather = situation.scene, situation.terrain, situation.whereabouts.weather
    light = "shows a light" if state.light or situation.clock.lights else "is taken to show a light"
    tells = [tell for tell, there in ((light, situation.lit), ("is noisy", state.noisy)) if there]
    going = terrain.open_country and GOING[situation.going]
    turn = situation.clock.turn and f"turn {situation.clock.turn}"
    conditions = [
        f"The party {listed(tells)}, so can surprise nothing." if tells else "The party is unlit and quiet.",
        (state.routes or terrain.underground) and f"Things may come from: {listed(situation.ways, 'or')}.",
        state.forewarned is not Forewarned.NOBODY and f"Forewarned: {FOREWARNED[state.forewarned]}.",
        state.strong and "The party is obviously strong.",
        state.thunderstorm and "A thunderstorm is raging.",
    ]
    return [joined([day_and_hour(situation.clock.minutes), turn, going, weather], " · "), joined(conditions)]


def place_name(situation: Situation) -> str:
    place = situation.place
    return f"{place.name} ({place.terrain.key})" if place.own else capital(place.name)


@lru_cache(maxsize=256)
def _figures(creature: Creature) -> str:
    return joined(fight_sheet(Group(creature), (), srd_figures=False))


def _states_5e_armour(creature: Creature) -> bool:
    """A stat block with hit dice is from older rules."""
    return "armour" in creature.stated and "hit_dice" not in creature.stated


def _armour(creature: Creature) -> str:
    if both := fight.armour_both_ways(creature):
        return f"AC {both[0]} [{both[1]}]"
    return creature.armour and f"AC {creature.armour}"
