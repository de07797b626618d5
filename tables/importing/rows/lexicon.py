"""What one word of a row is: its part of speech and, for a noun, what it names."""

from collections.abc import Collection
from enum import Enum, auto
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.creature import Creature, Intelligence, Temper, name_key
from tables.builtin import bestiary
from tables.importing.rows import hints, vocabulary
from tables.importing.rows.corrections import NOUNS
from tables.importing.rows.endings import is_uncounted, singulars, verb_stems
from tables.words import ABSTRACT_ENDINGS, Entry, Sense, SrdFigures, look_up, srd, srd_names

PEOPLE = frozenset({Sense.FOE, Sense.CIVIL, Sense.FOLK})
ANIMALS = frozenset({Sense.VERMIN, Sense.BEAST, Sense.HARMLESS_BEAST})
INNOCENT = frozenset({Sense.CIVIL, Sense.FOLK, Sense.HARMLESS_BEAST})
LIVING = PEOPLE | ANIMALS | {Sense.MONSTER}
LONGEST_WORD = 30

_SMALL_WORDS = vocabulary.DETERMINERS.union(
    vocabulary.PREPOSITIONS, vocabulary.AUXILIARIES, vocabulary.OTHER_SMALL_WORDS, vocabulary.INTERJECTIONS
)
_BEAST_ENDINGS = tuple(vocabulary.BEAST_ENDINGS)
_ADJECTIVE_ENDINGS = ("ous", "ful", "less", "ish", "ive", "able", "ible", "ical", "istic", "like")


class Part(Enum):
    NOUN = auto()
    ADJECTIVE = auto()
    PARTICIPLE = auto()
    VERB = auto()
    ADVERB = auto()
    NUMBER = auto()
    SMALL = auto()
    """A word such as "the" or "with", or a punctuation mark."""


class Word(Struct, frozen=True, gc=False):
    text: str
    key: str
    """In lower case."""
    part: Part
    one: str = ""
    """A noun's singular, in lower case."""
    plural: bool = False
    sense: Sense | None = None
    """None for a noun that no list knows."""
    living: bool = False
    rarely: Sense | None = None
    verb: bool = False
    """It could be a verb, whatever its usual part."""
    usually_verb: bool = False
    describes: bool = False
    """It could be an adjective, as "giant" could."""
    listed: bool = False
    """A whole name from the bestiary or the SRD."""
    own: bool = False
    """One of the referee's own creatures."""
    two_faced: bool = False
    """A shapechanger, a spy or the like."""
    entry: Creature | None = None
    number: str = ""
    slot: int | None = None
    """Set on rolled dice, and on a link, which is a living noun."""

    @property
    def unknown(self) -> bool:
        return self.part is Part.NOUN and not self.sense

    @property
    def is_content(self) -> bool:
        return self.part not in (Part.SMALL, Part.NUMBER)


class Lexicon(dict[str, Word]):
    """Each word as it is spelt, looked up once. It lasts for one import, so the running bot keeps no cache."""

    def __init__(self, own: Collection[str]) -> None:
        super().__init__()
        self.own = own
        self.openings = _openings() | {name.partition(" ")[0] for name in own if " " in name}
        self._names: dict[str, Word | None] = {}

    def __missing__(self, text: str) -> Word:
        self[text] = word = self._read(text, text.lower().replace("’", "'"))
        return word

    def name(self, words: list[Word]) -> Word | None:
        """Several words as one, if they are a known creature's name."""
        text = " ".join([word.text for word in words])
        if text not in self._names:
            self._names[text] = self._read_name(text, words)
        return self._names[text]

    def _read_name(self, text: str, words: list[Word]) -> Word | None:
        if any(word.slot is not None or not word.key[0].isalpha() for word in words):
            return None
        key = " ".join(word.key for word in words)
        found = self._as_own(_named(text, key) or Word(text, key, Part.NOUN, sense=words[-1].sense))
        if not found.one:
            return None
        return replace(found, two_faced=True) if words[-1].two_faced else found

    def _read(self, text: str, key: str) -> Word:
        if key in vocabulary.NUMBERS or (key.isascii() and key.isdigit() and len(key) < 5):
            return Word(text, key, Part.NUMBER, number=vocabulary.NUMBERS.get(key) or str(int(key)))
        if key in _SMALL_WORDS or not key[0].isalnum() or key.isdigit() or len(key) > LONGEST_WORD:
            return Word(text, key, Part.SMALL)
        word = _english(text, key)
        if named := _named(text, key):
            word = replace(named, verb=word.verb, describes=word.describes)
        if word.unknown:
            word = self._by_its_parts(word)
        if hints.is_two_faced(word.one or key):
            word = _as_two_faced(word)
        return self._as_own(word)

    def _as_own(self, word: Word) -> Word:
        """Whatever the referee has given statistics is a creature."""
        forms = (word.key, word.one, *singulars(word.key)) if self.own else ()
        one = next((form for form in forms if form and name_key(form) in self.own), None)
        if not one:
            return word
        sense = word.sense if word.sense in LIVING else Sense.MONSTER
        return replace(word, part=Part.NOUN, one=one, plural=one != word.key, sense=sense, living=True, own=True)

    def _by_its_parts(self, word: Word) -> Word:
        """A word that no list knows may end in one that they do: "half-starved", "bloodbeetle", "molefolk"."""
        key = word.key
        if key.endswith("'s") or any(map(str.isdigit, key)):
            return Word(word.text, key, Part.ADJECTIVE, describes=True)
        if "'" in key[-3:]:
            return Word(word.text, key, Part.SMALL)
        front, hyphen, back = key.rpartition("-")
        if hyphen:
            last = self[back]
            if back == "kin":
                return replace(word, sense=Sense.MONSTER, living=True)
            if last.part in (Part.SMALL, Part.NUMBER, Part.ADVERB):
                return Word(word.text, key, Part.NOUN, key, sense=Sense.SCENE, describes=True)
            if last.sense is Sense.THING and _does_something_to(self[front], back):
                return replace(word, sense=Sense.CIVIL, living=True)
            return _compound(word, f"{front}-", last)
        for at in range(3, len(key) - 2):
            if (look_up(key[:at]) or key[:at] in ("were", "mega")) and (tail := _tail(key[at:])):
                return _compound(word, key[:at], tail)
        if word.one.endswith(_BEAST_ENDINGS):
            return replace(word, sense=Sense.BEAST, living=True)
        if key.endswith("ly"):
            return Word(word.text, key, Part.ADVERB)
        if key.endswith(_ADJECTIVE_ENDINGS) and (word.text.islower() or key.endswith("istic")):
            return Word(word.text, key, Part.ADJECTIVE, describes=True)
        return replace(word, sense=Sense.SCENE) if word.one.endswith(ABSTRACT_ENDINGS) else word


def _as_two_faced(word: Word) -> Word:
    """A shapechanger is a monster, whatever beast its name ends in."""
    if word.part is Part.NOUN and not word.listed and hints.SHAPECHANGER.fullmatch(word.one):
        return replace(word, sense=Sense.MONSTER, living=True, two_faced=True)
    return replace(word, two_faced=True)


def _named(text: str, key: str) -> Word | None:
    """The noun by the bestiary, the SRD or the corrections."""
    levelled = key if key.isalpha() else name_key(key)
    entry = bestiary().find(levelled)
    if entry and not entry.scenery and not levelled.startswith(("a ", "an ", "the ")):
        one, sense = entry.name.lower(), _sense_of(entry)
        return Word(text, key, Part.NOUN, one, levelled != name_key(one), sense, living=True, listed=True, entry=entry)
    # "A swarm of bats" is better played as bats.
    if (monster := srd(levelled)) and not levelled.startswith("swarm"):
        one, sense = monster.name.lower(), _sense_of_srd(monster)
        return Word(text, key, Part.NOUN, one, levelled != name_key(one), sense, living=True, listed=True)
    for one in (key, *singulars(key)):
        if one in NOUNS:
            return Word(text, key, Part.NOUN, one, one != key, NOUNS[one], living=NOUNS[one] in LIVING)
    return None


def _usual_sense(noun: str) -> Sense | None:
    last = noun.rpartition(" ")[2]
    entry = look_up(last)
    return NOUNS.get(noun) or NOUNS.get(last) or (entry.noun if entry else None)


def _sense_of(entry: Creature) -> Sense:
    if entry.intelligence is not Intelligence.FULL:
        return Sense.BEAST
    usual = _usual_sense(entry.name)
    if usual in PEOPLE:
        return Sense.FOE if entry.temper is Temper.DANGEROUS or usual is Sense.FOE else Sense.FOLK
    return Sense.MONSTER


def _sense_of_srd(monster: SrdFigures) -> Sense:
    """The SRD says little of temper, and English does: a pony is harmless, and so is a commoner."""
    name = monster.name.lower()
    usual = _usual_sense(name)
    first, _, rest = name.partition(" ")
    if rest and usual in PEOPLE and Sense.FOE in (usual, _usual_sense(first)):
        return Sense.FOE  # A bandit captain is a bandit.
    if rest and (usual in PEOPLE or (first in vocabulary.MONSTROUS and first != "giant")) and name not in NOUNS:
        return monster.sense  # A mummy lord is no lord, and a death dog no pet.
    alike = {Sense.HARMLESS_BEAST} if monster.sense in ANIMALS else PEOPLE
    return usual if usual and (usual in alike or name in NOUNS) else monster.sense


def _tail(key: str) -> Word | None:
    """The end of a made-up word, if it settles what the whole is. "Wing" and "maw" do not."""
    last = _named(key, key)
    if last and last.living:
        return last
    last = _english(key, key)
    return last if last.sense in ANIMALS or last.one in vocabulary.TELLING_ENDS else None


def _does_something_to(thing: Word, doer: str) -> bool:
    """As in "lamp-lighter" and "bone-pickers"."""
    return thing.part is Part.NOUN and doer.endswith(("er", "ers"))


def _compound(word: Word, front: str, last: Word) -> Word:
    sense = Sense.MONSTER if last.sense in PEOPLE and "-" not in front else last.sense
    return Word(
        word.text, word.key, last.part, front + last.one, last.plural, sense, last.living, describes=last.describes
    )


@cache
def _openings() -> frozenset[str]:
    """The first words of names that have several."""
    names = [*NOUNS, *srd_names(), *(name for one in bestiary().creatures for name in (one.name, one.plural))]
    return frozenset(name.lower().partition(" ")[0] for name in names if " " in name)


def _english(text: str, key: str) -> Word:
    """The word by the word list alone."""
    entry = look_up(key)
    stems = [stem for stem in map(look_up, verb_stems(key)) if stem and stem.verb]
    if key in vocabulary.IRREGULAR_PARTICIPLES or (stems and key.endswith("ed")):
        return Word(text, key, Part.PARTICIPLE, verb=True, describes=True)
    if stems and key.endswith("ing") and not (entry and entry.noun in LIVING):
        return Word(text, key, Part.PARTICIPLE, key, sense=entry.noun if entry else None, verb=True, describes=True)
    # "Ruins" and "guards" are entries too, but the singular has the commoner sense.
    for one in singulars(key):
        if (found := look_up(one)) and (found.noun or found.verb):
            return _from_entry(text, key, one, found)
    if entry:
        return _from_entry(text, key, key, entry)
    if key.endswith(("er", "est")) and any((base := look_up(stem)) and base.usually == "A" for stem in _compared(key)):
        return Word(text, key, Part.ADJECTIVE, describes=True)
    if key.endswith("ed"):
        return Word(text, key, Part.PARTICIPLE, describes=True)
    one = next(iter(singulars(key)), key)
    return Word(text, key, Part.NOUN, one, one != key or is_uncounted(key))


def _compared(key: str) -> tuple[str, str]:
    stem = key.removesuffix("st").removesuffix("r")
    return stem, stem[:-1]


def _from_entry(text: str, key: str, one: str, entry: Entry) -> Word:
    inflected = one != key
    if entry.usually == "D" and not inflected and not entry.adjective:
        part = Part.ADVERB
    elif entry.adjective and not inflected and (entry.usually != "N" or not entry.noun):
        part = Part.ADJECTIVE
    else:
        part = Part.NOUN if entry.noun else Part.VERB
    return Word(
        text,
        key,
        part,
        one,
        inflected,
        entry.noun,
        living=entry.noun in LIVING and part is Part.NOUN,
        rarely=entry.rarely,
        verb=entry.verb,
        usually_verb=entry.usually == "V",
        describes=entry.adjective and not inflected,
    )
