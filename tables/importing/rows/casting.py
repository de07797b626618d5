"""From the phrase that names a creature, to its name on the card and the figures that it plays with."""

import re
from typing import TypeVar

from msgspec.structs import replace

from rules.creature import Creature, Intelligence, Temper
from rules.dice import parse
from rules.rolling.plays import Plays, Stats
from tables.builtin import bestiary
from tables.importing.rows import hints, vocabulary
from tables.importing.rows.endings import is_uncounted, plural
from tables.importing.rows.lexicon import ANIMALS, PEOPLE, Part, Word
from tables.importing.rows.phrases import Phrase, phrase_at, word_at
from tables.importing.rows.stat_blocks import FEET_PER_SPEED
from tables.importing.rows.subject import Subject
from tables.words import Sense, srd

T = TypeVar("T")

MAX_NAME_WORDS = 4
A_FEW, A_GROUP = "1d4+1", "2d6"

_NATURES = {
    Sense.VERMIN: (Intelligence.NON, Temper.DANGEROUS),
    Sense.PLANT: (Intelligence.NON, Temper.DANGEROUS),
    Sense.BEAST: (Intelligence.SEMI, Temper.DANGEROUS),
    Sense.HARMLESS_BEAST: (Intelligence.SEMI, Temper.PEACEFUL),
    Sense.CIVIL: (Intelligence.FULL, Temper.CIVIL),
    Sense.GROUP: (Intelligence.FULL, Temper.CIVIL),
    Sense.FOLK: (Intelligence.FULL, Temper.PEACEFUL),
}
_UNKNOWN_NATURE = (Intelligence.FULL, Temper.DANGEROUS)
_NEVER_IN_A_NAME = hints.SPOILERS | hints.DISGUISES | hints.NOT_NAMES
_NOTHING_STATED = Stats()
_ONE_GOES_ON = vocabulary.words("of with w and & who whose on in named called")
_VOWEL_SOUND = re.compile(r"(?!uni[^nm]|eu|one|us[ue])[aeiou]|hour|hon[eo]|heir|npc", re.I)


def article_for(name: str) -> str:
    return "an" if _VOWEL_SOUND.match(name) else "a"


def as_individual(subject: Subject) -> Subject:
    """For a row that comes up once: "Skarn (unique)" is no kind of creature, but somebody's name."""
    phrase = subject.phrase
    words = [*phrase.modifiers, phrase.head]
    if subject.individual or phrase.determiner or phrase.count or not any(word.unknown for word in words):
        return subject
    named = all(word.text.istitle() for word in words)
    return replace(subject, individual=" ".join(word.text for word in words)) if named else subject


def cast(subject: Subject) -> Plays:
    subject = _as_a_ship(subject)
    phrase = subject.phrase
    kind = _kind(phrase)
    like = _like(phrase, kind)
    disguise = _disguise(subject)
    name, many = _names(disguise or phrase, subject)
    exact = like is not None and name.casefold() == like.name.casefold()
    article = article_for(name)
    if subject.individual:
        name, many, article = subject.individual, subject.individual, ""
    elif like and exact:
        name, many, article = like.name, like.plural, like.article

    intelligence, temper = (like.intelligence, like.temper) if like else _nature(subject, kind)
    if phrase.swarm:
        like = None  # Its figures are those of one member.
    stated = Stats(
        number=_stated_number(subject, like, exact=exact),
        intelligence=_unless(intelligence, _said_intelligence(phrase)),
        temper=_unless(temper, _said_temper(subject)),
    )
    return Plays(
        name=name,
        plural=many,
        article=article,
        like=like.name if like else "",
        species=kind.one if kind.listed and (disguise or subject.individual or kind is not phrase.head) else "",
        disguised=disguise is not None,
        bare=exact and subject.alone and not subject.individual and not phrase.group,
        stated=stated if stated != _NOTHING_STATED else None,
        guessed=None if like else Stats(_guessed_number(phrase), intelligence, temper, _srd_move(kind)),
        subject=phrase.count.slot if phrase.count else None,
        sure=subject.sure,
    )


def _as_a_ship(subject: Subject) -> Subject:
    """A "merchant ship" is hailed as a ship, unless its crew is counted. A "pirate ship" is fought as its crew."""
    phrase, ship = subject.phrase, subject.phrase.group
    if (
        not ship
        or ship.one not in vocabulary.SHIPS
        or phrase.count
        or phrase.head.sense not in (Sense.CIVIL, Sense.FOLK)
    ):
        return subject
    head = replace(ship, sense=Sense.CIVIL, living=True)
    return replace(subject, phrase=replace(phrase, head=head, modifiers=(*phrase.modifiers, phrase.head), group=None))


def _kind(phrase: Phrase) -> Word:
    """The word that says what it is: "goblin" in "goblin scouts", but "riders" in "wolf riders"."""
    head = phrase.head
    species = [word for word in phrase.modifiers if word.living and word.sense not in PEOPLE and word.key != "giant"]
    if species and (head.one in vocabulary.YOUNG or not head.sense or not head.living):
        return species[-1]
    if head.sense in PEOPLE and head.one not in vocabulary.PURSUERS:
        takers = [word for word in species if word.sense not in ANIMALS or word.key in vocabulary.MINDLESS]
        # A "bandit leader" is a bandit.
        takers = takers or [word for word in phrase.modifiers if word.sense is Sense.FOE and not head.entry]
        return takers[-1] if takers else head
    return head


def _like(phrase: Phrase, kind: Word) -> Creature | None:
    keys = [word.key for word in phrase.modifiers]
    whole = (bestiary().find(f"{key} {kind.one}") for key in keys if key not in vocabulary.DETERMINERS)
    found = next(filter(None, whole), kind.entry)
    # The SRD's "black bear" is played as the bestiary's bear, if they are of one nature.
    # A monster's traits may not carry over: a green dragon breathes no fire.
    if not found and kind.listed and " " in kind.one and (last := bestiary().find(kind.one.rpartition(" ")[2])):
        alike = (last.intelligence is Intelligence.FULL) == (kind.sense not in ANIMALS)
        found = last if alike and (kind.sense in ANIMALS or not last.traits) else None
    return found if found and not found.scenery else None


def _names(phrase: Phrase, subject: Subject) -> tuple[str, str]:
    """Singular and plural, with the modifiers nearest the head that give nothing away."""
    if phrase.swarm:
        return phrase.swarm, phrase.swarm.replace("swarm", "swarms")
    head, kept = phrase.head, list[str]()
    room = MAX_NAME_WORDS - len(head.key.split(" "))
    for word in reversed(phrase.modifiers):
        room -= len(word.key.split(" "))
        if room < 0 or word.slot is not None or not _is_a_name(word):
            break
        if word.part in (Part.ADVERB, Part.VERB) and not subject.whole_name:
            break
        if _may_be_shown(word, head, subject):
            kept.insert(0, _spelt(word.key))
    # The s of "1 Cerberos" is no plural's.
    just_one = phrase.single or (phrase.count and phrase.count.number == "1" and not phrase.group)
    one = head.entry.name if head.entry else _spelt(head.key if just_one and head.unknown else head.one)
    return " ".join([*kept, one]), " ".join([*kept, _plural_of(head)])


def _may_be_shown(word: Word, head: Word, subject: Subject) -> bool:
    """Whether a modifier is part of what players see, and not something that they have yet to learn."""
    parts = word.key.split("-")
    if word.key in _NEVER_IN_A_NAME or not _NEVER_IN_A_NAME.isdisjoint(parts):
        return False
    if subject.whole_name:
        return True
    if word.two_faced and head.sense not in ANIMALS:
        return False
    if word.part is Part.NOUN and (word.living or not word.describes):
        return not (word.unknown and word.text.islower() and head.sense in PEOPLE and not subject.alone)
    if head.own:
        return False  # The referee's own statistics are found by the name, so it must stay as they gave it.
    if parts[-1] in hints.VISIBLE:
        return True
    if word.part is Part.PARTICIPLE and not word.key.endswith("ing"):
        return False
    in_capitals = word.text.istitle() and head.text.istitle()
    if head.sense in PEOPLE:
        return in_capitals and (word.part is Part.NOUN or head.one in vocabulary.PEOPLES)
    # A beast has no motives to hide. A monster's adjective is its kind in "Astral Stalker", but not in "a sly troll".
    return head.sense is not Sense.MONSTER or in_capitals or (subject.alone and not subject.phrase.determiner)


def _plural_of(head: Word) -> str:
    if head.entry:
        return head.entry.plural
    if head.plural:
        return _spelt(head.key)
    if head.sense is Sense.GROUP:
        # The number in "Patrol (2d6)" is not of patrols.
        return f"{head.one} {'animals' if head.one in vocabulary.ANIMAL_GROUPS else 'members'}"
    noun, of, rest = _spelt(head.one).partition(" of ")
    front, space, last = noun.rpartition(" ")
    return front + space + plural(last) + of + rest


def _is_a_name(word: Word) -> bool:
    """Not "the baron's", "10-foot" or "frail looking"."""
    return not word.key.endswith(("'s", "looking")) and not any(map(str.isdigit, word.key))


def _spelt(form: str) -> str:
    return form.replace("npc party", "adventuring party").replace("npc", "NPC")


def _disguise(subject: Subject) -> Phrase | None:
    """What it passes for: the tinker of "a vampire disguised as a tinker"."""
    words = subject.words
    for at in range(subject.phrase.end, min(subject.phrase.end + 4, len(words))):
        if words[at].key in vocabulary.PASSING_AS:
            skip = {"as": 2, "to": 3}.get(word_at(words, at + 1).key, 1)
            found = phrase_at(words, at + skip)
            return found if found and found.head.slot is None and _is_a_name(found.head) else None
    return None


def _nature(subject: Subject, kind: Word) -> tuple[Intelligence, Temper]:
    phrase = subject.phrase
    sense = kind.sense if kind.living or not kind.rarely else kind.rarely
    if not sense and _behaves_as_a_beast(subject):
        sense = Sense.BEAST
    if sense is Sense.GROUP and kind.one in vocabulary.ANIMAL_GROUPS:
        sense = Sense.HARMLESS_BEAST if kind.one in ("herd", "flock", "school") else Sense.BEAST
    intelligence, temper = _NATURES.get(sense, _UNKNOWN_NATURE) if sense else _UNKNOWN_NATURE
    beast_folk = kind.one in ("folk", "man", "person") and any(word.sense in ANIMALS for word in phrase.modifiers)
    return intelligence, Temper.DANGEROUS if beast_folk or kind.one in vocabulary.WARLIKE_GROUPS else temper


def _behaves_as_a_beast(subject: Subject) -> bool:
    group = subject.phrase.group
    if group and group.one in vocabulary.ANIMAL_GROUPS:
        return True
    return any(word.key in vocabulary.BEHAVING_AS_A_BEAST for word in subject.words)


def _srd_move(kind: Word) -> int | None:
    monster = srd(kind.one) if kind.listed else None
    return max(map(int, re.findall("[0-9]+", monster.speed))) * FEET_PER_SPEED if monster else None


def _is_many(phrase: Phrase) -> bool:
    uncounted = is_uncounted(phrase.head.one) and not phrase.single
    return bool(phrase.group or phrase.head.plural or uncounted)


def _stated_number(subject: Subject, like: Creature | None, *, exact: bool) -> str | None:
    phrase = subject.phrase
    if subject.individual or ((phrase.single or phrase.swarm) and not phrase.count):
        return "1"
    if phrase.count:
        return phrase.count.number if phrase.count.number != "0" else "1"
    if not like:
        return None
    if _is_many(phrase):
        # The bestiary's lone dragon will not do for "a flight of dragons".
        least, most = parse(like.number).bounds()
        too_few = least < 2 and most <= 4 if phrase.group else most <= 1
        return A_FEW if too_few else None
    # A bare name is the kind, as monster lists give it. With more said, it is one of them.
    following = word_at(subject.words, phrase.end)
    goes_on = following.verb or following.key in _ONE_GOES_ON or (subject.described and phrase.head.sense in PEOPLE)
    more_said = phrase.start or phrase.determiner or goes_on
    return None if exact and not more_said and (subject.alone or not phrase.modifiers) else "1"


def _guessed_number(phrase: Phrase) -> str:
    return A_GROUP if phrase.group else A_FEW if _is_many(phrase) else "1"


def _said_intelligence(phrase: Phrase) -> Intelligence | None:
    keys = {word.key for word in phrase.modifiers}
    return Intelligence.FULL if keys & vocabulary.TALKING else Intelligence.NON if keys & vocabulary.MINDLESS else None


def _said_temper(subject: Subject) -> Temper | None:
    """By the words of its own clause, up to the next creature. "Attacks if cornered" says nothing."""
    phrase = subject.phrase
    keys = {word.key for word in subject.words[phrase.start : phrase.end]}
    if keys & vocabulary.FRIENDLY:
        return Temper.PEACEFUL
    if phrase.head.sense in ANIMALS and any(_is_monstrous(word) for word in phrase.modifiers):
        return Temper.DANGEROUS
    for word in subject.words[phrase.end :]:
        if word.living:
            break
        keys.add(word.key)
    return Temper.DANGEROUS if keys & vocabulary.HOSTILE and not keys & vocabulary.PROVISOS else None


def _is_monstrous(word: Word) -> bool:
    return word.key in vocabulary.MONSTROUS or word.sense is Sense.MONSTER


def _unless(usual: T, said: T | None) -> T | None:
    return said if said != usual else None
