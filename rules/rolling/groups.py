"""What the tables gave: a copy, so that editing a table never changes play."""

from msgspec import Struct

from rules.creature import Creature

MAX_GROUPS = 10
MAX_NUMBER = 10_000


class TableRoll(Struct, frozen=True, omit_defaults=True):
    table: str
    dice: str
    total: int
    key: str = ""
    mark: int = 0
    """With the table's key, the row that came up."""
    unique: bool = False
    drawn: bool = False


class Group(Struct, frozen=True, omit_defaults=True):
    """Players may know its creature's name, its number, its alias and its detail. The rest is the referee's."""

    creature: Creature
    number: int = 1
    alias: str = ""
    """What the card calls it, in place of its number and name."""
    detail: str = ""
    """What the card says of it, in place of the bestiary's line."""
    waits: bool = False
    """Players are told nothing until the referee shows it."""
    text: str = ""
    """The whole row, with its dice and links rolled. Empty if the row is only a name and a number."""
    tellable: str = ""
    """The same, less its stat block."""
    notes: tuple[str, ...] = ()
    doing: str = ""
    counts: tuple[str, ...] = ()
    """The dice thrown for its number and for the row's other counts."""
    path: tuple[TableRoll, ...] = ()
    row: TableRoll | None = None
    """The roll that gave the group itself."""
    parents: tuple[Creature, ...] = ()
    missing: tuple[str, ...] = ()
    """Tables that its links name, and that are not there."""
    sure: bool = True
    stood_in: bool = False
    """The referee's table could not be rolled, so the built-in one was."""
    id: int = 0

    @property
    def name(self) -> str:
        return self.creature.counted(self.number) if self.creature.name else ""

    @property
    def passes_as(self) -> str:
        """What players know it by, if that does not say what it is."""
        creature = self.creature
        only_a_name = creature.species and not creature.article
        return self.title if self.alias or creature.disguised or only_a_name else ""

    @property
    def title(self) -> str:
        """What players are told is there, once they may be told."""
        return self.alias or self.name
