"""Finds a clause's noun phrases, such as "a patrol of 4 weary hobgoblins"."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tables.importing.rows import hints, vocabulary
from tables.importing.rows.endings import is_uncounted
from tables.importing.rows.lexicon import PEOPLE, Part, Word
from tables.words import Sense

LONGEST_PHRASE = 7
END = Word("", "", Part.SMALL)
"""What stands before and after a clause."""

_NOT_IN_A_PHRASE = (Part.SMALL, Part.NUMBER)
_BEFORE_A_COUNT = vocabulary.words("about ( up_to")
_SMALL_OPENERS = vocabulary.DETERMINERS | _BEFORE_A_COUNT | {"very"}
_COUNTING_WORDS = vocabulary.MULTIPLES.keys() | {"half"}
_DESCRIBING = (Part.ADJECTIVE, Part.PARTICIPLE, Part.ADVERB)
_GATHERINGS = vocabulary.GATHERINGS | vocabulary.VESSELS | vocabulary.MULTIPLES.keys()
_LIFELESS = (Sense.THING, Sense.SCENE)
_OBJECTS = vocabulary.DETERMINERS | {"you", "them", "him", "overhead", "past", "away"}
"""These follow a verb, and seldom a noun."""


class Phrase(Struct, frozen=True, gc=False):
    start: int
    end: int
    head: Word
    modifiers: tuple[Word, ...] = ()
    determiner: str = ""
    count: Word | None = None
    group: Word | None = None
    """The "patrol" of "a patrol of orcs" or "an orc patrol"."""
    swarm: str = ""
    """Set where the count is of swarms, to the name of one: "swarm of rats", "rat swarm"."""

    @property
    def single(self) -> bool:
        return self.determiner in vocabulary.JUST_ONE and not self.group


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else END


def find_phrases(words: list[Word]) -> Iterator[Phrase]:
    at = 0
    while at < len(words):
        may_open = words[at].part is not Part.SMALL or words[at].key in _SMALL_OPENERS
        if may_open and (phrase := phrase_at(words, at)):
            yield phrase
            at = phrase.end
            # The verb that ended it would otherwise open the next.
            at += word_at(words, at).part not in _NOT_IN_A_PHRASE
        else:
            at += 1


def phrase_at(words: list[Word], start: int) -> Phrase | None:
    at, determiner, count = _opening(words, start)
    single = count.number == "1" and count.text != "1" if count else determiner in vocabulary.JUST_ONE
    counted = bool(count) and not single
    run: list[Word] = []
    while at < len(words) and len(run) < LONGEST_PHRASE:
        word = words[at]
        if word.part in _NOT_IN_A_PHRASE:
            # "Smelly, hooting apes" and "a cold and hungry child" go on.
            if word.key != "very" and not (run and word.key in (",", "and") and _only_describes(run[-1])):
                break
        elif run and _ends_before(run[-1], word, word_at(words, at + 1), single=single, counted=counted):
            break
        elif run or determiner or count or start == 0 or _may_open(word, word_at(words, start - 1)):
            run.append(word)
        else:
            break
        at += 1
    if not run or not (run[-1].sense or run[-1].part is Part.NOUN):
        return None
    return _through_group(words, Phrase(start, at, run[-1], tuple(run[:-1]), determiner, count))


def _opening(words: list[Word], at: int) -> tuple[int, str, Word | None]:
    """Passes over "a", "the 3", "3x" or "half a dozen". Gives where that ends, the determiner and the count."""
    determiner, count, start = "", None, at
    while at - start < LONGEST_PHRASE:
        word = word_at(words, at)
        if word.part not in _NOT_IN_A_PHRASE and word.key not in _COUNTING_WORDS:
            break
        following = word_at(words, at + 1)
        if word.key in vocabulary.DETERMINERS:
            determiner = word.key if determiner in ("", "a") else determiner
        elif word.part is Part.NUMBER and not count:
            count = word
        elif word.key in vocabulary.MULTIPLES and (following.key == "of" or _may_follow_a_dozen(following)):
            times = int(count.number) if count and count.number.isdigit() else 1
            number = vocabulary.MULTIPLES[word.key] * times // (2 if words[start].key == "half" else 1)
            count = Word(word.text, word.key, Part.NUMBER, number=str(number))
            at += following.key == "of"
        elif not _is_part_of_a_count(word, following, counted=bool(count), opens=at == 0 or bool(determiner)):
            break
        at += 1
    return at, determiner, count


def _is_part_of_a_count(word: Word, following: Word, *, counted: bool, opens: bool) -> bool:
    """The small words of "3x", "10+", "a few (1d4)", "about 20", "up to 6" and "half a dozen"."""
    if counted:
        return word.key in ("x", "×", ")") or (word.key == "+" and following.part is not Part.NUMBER)
    if following.part is Part.NUMBER:
        return opens and word.key in _BEFORE_A_COUNT
    return word.key == "half" and following.key == "a"


def _may_follow_a_dozen(word: Word) -> bool:
    """In "a couple arguing", the couple is who is met."""
    return word.part in (Part.NOUN, Part.ADJECTIVE) or (word.part is Part.PARTICIPLE and not word.key.endswith("ing"))


def _may_open(word: Word, before: Word) -> bool:
    """In mid-clause, a bare word may be a verb: "you spot", "to guard", "carrying"."""
    if before.key in ("you", "they", "it", "he", "she", "who", "that", "which") or before.key in vocabulary.AUXILIARIES:
        return not word.verb and word.part is not Part.ADVERB
    if word.part in (Part.PARTICIPLE, Part.ADVERB):
        return before.key in ("of", "by", "with")
    return word.part is not Part.VERB and not (word.verb and before.key == "to" and not word.plural)


def _only_describes(word: Word) -> bool:
    return word.part in _DESCRIBING and word.key not in vocabulary.NOUNS_IN_ING


def _ends_before(last: Word, word: Word, following: Word, *, single: bool, counted: bool) -> bool:
    """Whether `word` is past the end of the noun phrase that has reached `last`."""
    if _only_describes(last):
        return word.part is Part.VERB or (single and word.plural and word.verb and bool(last.sense))
    if last.slot is not None:
        return not word.living and word.sense is not Sense.GROUP and word.one not in vocabulary.TRACES
    if last.living and not word.living and word.text.isupper() and not last.text.isupper():
        return True  # "Minotaur AL: CE"
    if last.plural and not last.living and last.sense and word.sense in PEOPLE and not (word.verb or word.plural):
        return False  # "An arms dealer"
    if last.plural or word.part is Part.VERB:
        return True
    if word.part in _DESCRIBING and not word.living:
        # "Giant flying squirrels" and "an orc raiding party" go on, but "a goblin riding pigs" has ended.
        if following.sense is Sense.GROUP and not following.plural:
            return word.part is Part.ADVERB
        if not last.living and following.sense and ("-" in word.key or word.key.endswith("ed")) and following.living:
            return False  # "An orange furred ape"
        goes_on = last.describes or last.key == "giant" or (not last.living and word.part is Part.ADJECTIVE)
        return not goes_on or following.part in _NOT_IN_A_PHRASE or (single and following.plural)
    if not word.verb:
        return False
    has_object = following.key in _OBJECTS or (following.part is Part.NUMBER and not word.living)
    if word.plural:
        if single or has_object or (word.key in vocabulary.NOISES and following.key in ("about", "at", "for", "to")):
            return True
        is_noun = counted or word.living or word.one in vocabulary.TRACES or last.key == "giant"
        return not is_noun and (word.usually_verb or (following is not END and (last.living or not last.sense)))
    # A verb with no ending follows only a plural, which may have no ending: "1d4 deer graze".
    if single or not last.living or word.sense is Sense.GROUP:
        return False
    if is_uncounted(last.one):
        return has_object or not (word.living or following is END or word.one in vocabulary.TRACES)
    return counted and not word.living and word.usually_verb


def _gathers(word: Word) -> bool:
    return word.sense is Sense.GROUP or word.one in _GATHERINGS


def _counts_swarms(phrase: Phrase) -> bool:
    return phrase.head.one == "swarm" and phrase.count is not None


def _too_small_to_count(members: Phrase) -> bool:
    """Gnats are, but giant bees and the bestiary's creatures are not."""
    monstrous = any(word.key in vocabulary.MONSTROUS for word in members.modifiers)
    return members.head.sense is Sense.VERMIN and not (members.head.listed or monstrous)


def _through_a_strange_word(words: list[Word], phrase: Phrase) -> Phrase:
    """In "a skulk of foxes", or the mistyped "a glimps of an elk", the known creature is the surer."""
    known = phrase_at(words, phrase.end + 1) if phrase.single and phrase.end < LONGEST_PHRASE * 10 else None
    return replace(known, start=phrase.start) if known and known.head.living else phrase


def _through_group(words: list[Word], phrase: Phrase) -> Phrase:
    """From a group to its members: "a pack of wolves", "a wolf pack"."""
    if phrase.head.unknown and phrase.head.text.islower() and word_at(words, phrase.end).key == "of":
        return _through_a_strange_word(words, phrase)
    if not _gathers(phrase.head) or any(word.key in vocabulary.DESERTED for word in phrase.modifiers):
        return phrase
    joint = word_at(words, phrase.end).key
    after = phrase.end + (2 if joint in ("consisting", "composed") else 1)
    if word_at(words, after - 1).key == "of" and after < LONGEST_PHRASE * 10:
        members = phrase_at(words, after)
        if members and phrase.head.one in vocabulary.ALWAYS_PEOPLED and members.head.sense in _LIFELESS:
            return phrase
        # "A cult of Loki" names no members.
        if members and (members.head.sense or members.head.plural or members.count or members.head.text.islower()):
            as_one = _counts_swarms(phrase) or (phrase.head.key == "swarm" and _too_small_to_count(members))
            swarm = f"swarm of {members.head.key}" if as_one and not members.count else ""
            # "1d3 packs of wolves" counts packs, but the wolves are then no fewer.
            count = members.count or (phrase.count if phrase.head.plural or swarm else None)
            determiner = "" if members.determiner == "the" else members.determiner
            return replace(
                members, start=phrase.start, determiner=determiner, count=count, group=phrase.head, swarm=swarm
            )
        return phrase
    for at in reversed(range(len(phrase.modifiers))):
        member = phrase.modifiers[at]
        describes = (
            (member.describes or member.key in hints.VISIBLE)
            and not member.listed
            and member.sense is not Sense.MONSTER
        )
        if member.key in vocabulary.GHOSTLY and phrase.head.one in vocabulary.VESSELS:
            break
        if (member.living and not describes) or (member.unknown and phrase.head.one in vocabulary.ANIMAL_GROUPS):
            counts_them = phrase.count and phrase.count.number != "1" and phrase.head.one not in vocabulary.VESSELS
            swarm = f"{member.key} swarm" if _counts_swarms(phrase) else ""
            count = phrase.count if counts_them or swarm else None
            modifiers = phrase.modifiers[:at]
            return replace(phrase, head=member, modifiers=modifiers, count=count, group=phrase.head, swarm=swarm)
    return phrase
