"""What a row plays as. The importer reads its English once, and play uses only this record."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.creature import FIGHT_FIGURES, Bestiary, Creature, Intelligence, Temper


class Kind(StrEnum):
    CREATURE = "creature"
    EVENT = "event"
    NOTHING = "nothing"
    LINK = "link"
    AGAIN = "again"


class Sky(StrEnum):
    """The weather that changes a rule."""

    FOG = "fog"
    THUNDERSTORM = "thunderstorm"


class Stats(Struct, frozen=True, omit_defaults=True, gc=False):
    """Some of a creature's figures. Each is a field of `Creature`, and None where nothing is said."""

    number: str | None = None
    """Dice or a figure, as `rules.dice.parse` reads them."""
    intelligence: Intelligence | None = None
    temper: Temper | None = None
    move: int | None = None
    hit_dice: str | None = None
    hit_points: str | None = None
    armour: str | None = None
    attacks: str | None = None
    damage: str | None = None
    morale: int | None = None
    challenge: str | None = None

    def figures(self) -> dict[str, object]:
        return {name: value for name in Stats.__struct_fields__ if (value := getattr(self, name)) is not None}


class Columns(Stats, frozen=True, omit_defaults=True, gc=False):
    """What the referee has said of a row beside its text: in the file's columns, or as a fix in the preview."""

    kind: Kind | None = None
    name: str | None = None
    players_see: str | None = None
    unique: bool | None = None
    drawn: bool | None = None
    """It begins crossed off in every game."""


class Slot(Struct, frozen=True, omit_defaults=True, gc=False):
    """A stretch of a row's text: dice that count something, a link, or with neither, a stat block or a mark."""

    start: int
    end: int
    dice: str = ""
    table: str = ""


class Plays(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind = Kind.CREATURE
    name: str = ""
    """What is met, in the singular, as players read it in mid-sentence."""
    plural: str = ""
    article: str = "a"
    """Empty for a named individual."""
    like: str = ""
    """The bestiary entry that supplies what is not stated."""
    species: str = ""
    """What it is, where its name does not say: for an individual, a disguise, or a "goblin boss"."""
    disguised: bool = False
    bare: bool = False
    """The row says no more than that entry's name and a number, so the entry's own description fits."""
    stated: Stats | None = None
    """From its columns, else its stat block and its count."""
    guessed: Stats | None = None
    """From the word list."""
    slots: tuple[Slot, ...] = ()
    """In order, and never overlapping."""
    subject: int | None = None
    """The slot that counts the creature or, in a link, that names the table."""
    shown: tuple[str | int, ...] = ()
    """What players read in place of the number and name: words, and the indexes of slots."""
    waits: bool = False
    """Players are told nothing until the referee shows it."""
    sure: bool = True
    unique: bool = False
    times: int = 0
    """The further rolls of `again`. 0 is Table J's "several"."""
    also_event: bool = False
    """The other words of an `again` row happen too."""
    mixed: bool = False
    """A Chaos monster."""
    house: bool = False
    by_guest: bool = False
    """A fellow referee named it, so it takes no figures from the owner's other rows, which may be private."""
    sky: Sky | None = None
    """What the row means when it is rolled as weather."""
    in_storm: Plays | None = None
    if_none: Plays | None = None
    """Who is met instead, when the subject's count comes to less than 1."""

    @property
    def takes_own_figures(self) -> bool:
        return self.kind is Kind.CREATURE and not self.by_guest


@lru_cache(maxsize=512)
def creature_for(plays: Plays, bestiary: Bestiary, own: Stats | None = None) -> Creature:
    """The row's word comes first, then the referee's `own` creature of that name, the bestiary and the word list."""
    like = bestiary.find(plays.like) if plays.like else None
    creature = like or Creature("", "")
    guessed = plays.guessed.figures() if plays.guessed and not like else {}
    given: dict[str, object] = {}
    for stats in filter(None, (own, plays.stated)):
        if stats.attacks or stats.damage:
            # The two describe the same blows, so they come from one source.
            given |= {"attacks": "", "damage": ""}
        given |= stats.figures()
    scenery = plays.kind is not Kind.CREATURE
    return replace(
        creature,
        name=plays.name,
        plural=plays.plural,
        article=plays.article,
        traits=creature.traits if plays.article or plays.bare else (),
        line=creature.line if plays.bare else "",
        scenery=scenery,
        house=plays.house,
        species=plays.species or ("" if plays.article or creature.name == plays.name else creature.name),
        disguised=plays.disguised,
        stated=tuple(filter(given.get, FIGHT_FIGURES)),
        **(guessed | given),
    )
