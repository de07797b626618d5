"""What can be met."""

import re
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from rules.dice import parse

FIGHT_FIGURES = ("hit_dice", "hit_points", "armour", "attacks", "damage", "challenge")
"""The fields of a creature that only a fight uses, and that differ from one edition to another."""
_ARTICLE = re.compile(r"^(?:an?|the) ")


class Intelligence(StrEnum):
    NON = "non-intelligent"
    SEMI = "semi-intelligent"
    FULL = "intelligent"


class Temper(StrEnum):
    DANGEROUS = "dangerous"
    CIVIL = "civil"
    PEACEFUL = "peaceful"


class Creature(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bestiary entry. The defaults are the ruling for a creature that nothing is known of."""

    name: str
    plural: str
    article: str = "a"
    intelligence: Intelligence = Intelligence.FULL
    temper: Temper = Temper.DANGEROUS
    move: int = 90
    hit_dice: str = ""
    hit_points: str = ""
    armour: str = ""
    attacks: str = ""
    damage: str = ""
    morale: int = 0
    challenge: str = ""
    number: str = "1"
    traits: tuple[str, ...] = ()
    line: str = ""
    habit: str = ""
    """Names the table of what it may be doing."""
    light: bool = False
    noisy: bool = False
    scenery: bool = False
    """A landmark, phenomenon or event: revealed, with no surprise, reaction or chase."""
    house: bool = False
    """Our invention, standing in for a lost row of Table J."""
    species: str = ""
    """What it is, where its name does not say."""
    disguised: bool = False
    """Its name is that of what it passes for."""
    stated: tuple[str, ...] = ()
    """Those of `FIGHT_FIGURES` that the referee gave."""

    def counted(self, number: int) -> str:
        """As in "an ogre" or "3 wolves"."""
        return f"{self.article} {self.name}".strip() if number == 1 else f"{number} {self.plural}"


@lru_cache(maxsize=512)
def chaos_monster(first: Creature, second: Creature) -> Creature:
    """Two creatures made one, with the worst of each for the party."""
    # "Giant spider-wolf" reads better than "wolf-giant spider".
    front, back = sorted((first, second), key=lambda parent: -len(parent.name.split()))
    stronger = max(first, second, key=lambda parent: Fraction(parent.hit_dice))
    return Creature(
        name=f"{front.name}-{back.name}",
        plural=f"{front.name}-{back.plural}",
        article=front.article,
        intelligence=max(first.intelligence, second.intelligence, key=list(Intelligence).index),
        move=max(first.move, second.move),
        hit_dice=stronger.hit_dice,
        armour=min(first.armour, second.armour, key=int),
        attacks=stronger.attacks,
        damage=stronger.damage,
        morale=max(first.morale, second.morale),
        number=min(first.number, second.number, key=lambda dice: sum(parse(dice).bounds())),
        traits=tuple(dict.fromkeys(first.traits + second.traits)),
        light=first.light or second.light,
        noisy=first.noisy or second.noisy,
    )


@lru_cache(maxsize=512)
def name_key(name: str) -> str:
    """A name with case, spacing and punctuation levelled, for looking it up."""
    return " ".join(re.findall(r"[^\W_]+|\+", name.casefold())) or name.strip()


class Bestiary:
    """Creatures, found by singular or plural name."""

    def __init__(self, creatures: Iterable[Creature]) -> None:
        self.creatures = tuple(creatures)
        self.names = sorted((one.name for one in self.creatures), key=str.casefold)
        self._by_name = {name_key(name): one for one in self.creatures for name in (one.plural, one.name)}

    def find(self, name: str) -> Creature | None:
        return self._by_name.get(_ARTICLE.sub("", name_key(name)))
