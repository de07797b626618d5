"""What is it? From a table to the groups that are met."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.creature import Bestiary, Creature, Temper, chaos_monster
from rules.exploration.place import Terrain
from rules.refusal import Refusal
from rules.rolling.groups import MAX_GROUPS, MAX_NUMBER, Group
from rules.rolling.links import MAX_TABLE_ROLLS, Drawing, Drawn, Source, only_nothing
from rules.rolling.plays import Kind, Plays, creature_for

# A group keeps this much of how it was rolled, which bounds the size of a game.
KEPT_ROLLS, KEPT_NOTES, LONGEST_NOTE, LONGEST_NAME = 12, 4, 1000, 80


class Roller:
    """Rolls one encounter. `built_in` gives one of the tables that the rules themselves call for."""

    def __init__(self, drawing: Drawing, bestiary: Bestiary, built_in: Callable[[str], Source], terrain: Terrain):
        self.drawing, self._bestiary, self._built_in, self._terrain = drawing, bestiary, built_in, terrain

    def groups(self, source: Source, modifier: int = 0, *, insist: bool = False) -> tuple[Group, ...]:
        """None at all, if the table says that nothing comes. Only the first roll takes the modifier, or insists."""
        groups: list[Group] = []
        to_roll: list[Source] = []
        drawn = self.drawing.draw(source, modifier, insist=insist)
        while True:
            kind = drawn.plays.kind
            if kind is Kind.AGAIN:
                to_roll += [drawn.source] * min(drawn.plays.times or self._several(), MAX_GROUPS)
            if kind in (Kind.CREATURE, Kind.EVENT) or drawn.plays.also_event:
                groups.append(self.group(drawn))
            if not to_roll or len(groups) == MAX_GROUPS:
                return tuple(groups)
            drawn = self.drawing.draw(to_roll.pop())

    def something(self, source: Source) -> tuple[Group, ...]:
        """Roll until something comes."""
        while self.drawing.rolls < MAX_TABLE_ROLLS - MAX_GROUPS:
            if groups := self.groups(source, insist=True):
                return groups
            self.drawing.start_afresh()
        raise only_nothing(source.table)

    def chosen(self, source: Source, text: str, plays: Plays) -> Group:
        """The referee's own choice, played as a row would be."""
        drawn = self.drawing.fill(source, text, plays)
        if drawn.plays.kind not in (Kind.CREATURE, Kind.EVENT):
            raise Refusal("not-an-encounter", f"“{text}” is nothing to meet. Name a creature, such as 2d4 goblins.")
        return self.group(drawn)

    def group(self, drawn: Drawn) -> Group:
        """The group that a row gives, carrying the rolls and notes gathered since the last."""
        plays, drawing = drawn.plays, self.drawing
        parents = self._parents() if plays.mixed else ()
        creature = chaos_monster(*parents) if parents else self._creature(drawn)
        number = drawn.number
        if not number:
            number, shown = drawing.roll(creature.number)
            if not shown.isdigit():
                drawing.counts.append(shown)
        # A row with words of its own says what they are doing.
        doing = self._doing(creature) if plays.bare and not creature.scenery else ""
        wordy = not (plays.bare or plays.mixed)
        group = Group(
            creature,
            min(max(number, 1), MAX_NUMBER),
            alias=drawn.alias,
            waits=plays.waits or not (creature.name or drawn.alias),
            text=drawn.text if wordy else "",
            tellable=drawn.tellable if wordy else "",
            notes=_first_few(drawing.notes, LONGEST_NOTE),
            doing=doing,
            counts=tuple(drawing.counts[:KEPT_ROLLS]),
            # A game crosses off the unique rows on the path, so all of those stay.
            path=tuple([roll for at, roll in enumerate(drawing.path) if at < KEPT_ROLLS or roll.unique]),
            row=drawn.roll,
            parents=parents,
            missing=_first_few(drawing.missing, LONGEST_NAME),
            sure=plays.sure,
        )
        drawing.start_afresh()
        return group

    def _creature(self, drawn: Drawn) -> Creature:
        plays = drawn.plays
        own = drawn.source.own(plays.name) if plays.takes_own_figures else None
        creature = creature_for(plays, self._bestiary, own)
        stated = any(stats and stats.temper for stats in (own, plays.stated))
        if creature.temper is Temper.CIVIL and self._terrain.underground and not stated:
            return replace(creature, temper=Temper.DANGEROUS)
        return creature

    def _doing(self, creature: Creature) -> str:
        table = self._built_in(f"Doing: {creature.habit or creature.intelligence}").table
        row = table.row_for(self.drawing.roll(table.dice)[0])
        return row.text if row else ""

    def _several(self) -> int:
        count = 2
        while count < MAX_GROUPS and self.drawing.die(2) == 2:
            count += 1
        return count

    def _parents(self) -> tuple[Creature, ...]:
        monsters = self._built_in(f"{self._terrain.family} monsters")
        parents: list[Creature] = []
        while len(parents) < 2:
            creature = self._bestiary.find(self.drawing.draw(monsters).plays.like)
            if creature and creature not in parents:
                parents.append(creature)
        return tuple(parents)


def _first_few(texts: list[str], longest: int) -> tuple[str, ...]:
    if not texts:
        return ()
    different = list(dict.fromkeys(texts))
    return tuple(text[:longest] for text in different[:KEPT_NOTES])
