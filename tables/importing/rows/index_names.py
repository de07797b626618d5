"""Names as an index sorts them, with the general word first: "Mantis, Giant", "Patrol, Gnomes", "Dragon: Green"."""

from itertools import takewhile

from tables.importing.rows import hints, vocabulary
from tables.importing.rows.lexicon import ANIMALS, Lexicon, Part, Word
from tables.importing.rows.phrases import END, word_at
from tables.words import Sense

LONGEST_PART = 3

_OF = Word("of", "of", Part.SMALL)


def turn_about(words: list[Word]) -> list[Word]:
    """The clause in everyday order: "2 Grey Wolf sniffing" for "2 Wolf, Grey sniffing"."""
    start = int(word_at(words, 0).part is Part.NUMBER)
    comma = next((at for at in (start + 1, start + 2) if word_at(words, at).key == ","), 0)
    general = words[start:comma]
    if not comma or not all(word.is_content for word in general) or not _may_be_a_creature(general[-1]):
        return words
    name, end = general, comma
    while word_at(words, end).key == "," and len(name) <= LONGEST_PART:
        part = _part_at(words, end + 1)
        narrower = part and _narrowed(name, part, first=end == comma)
        if not narrower:
            break
        name, end = narrower, end + 1 + len(part)
    return [*words[:start], *name, *words[end:]]


def is_one_name(title: list[Word], after: list[Word], lexicon: Lexicon) -> bool:
    """Whether a colon or a dash stands for the index's comma, as in "Giant: Hill (1d4)"."""
    if len(title) != 1 or not after or not all(word.number or word.key in "()" for word in after[1:]):
        return False
    return bool(lexicon.name([after[0], title[0]])) or (title[0].living and after[0].key in hints.VISIBLE)


def _may_be_a_creature(word: Word) -> bool:
    return word.part is Part.NOUN and (
        word.living or word.unknown or word.rarely in ANIMALS or word.sense is Sense.GROUP
    )


def _part_at(words: list[Word], at: int) -> list[Word]:
    """The words after a comma, if they are part of the name and not the start of a sentence."""
    part = list(takewhile(lambda word: word.is_content, words[at : at + LONGEST_PART + 1]))
    after = word_at(words, at + len(part))
    if part and part[0].text[0].isupper():
        part = list(takewhile(lambda word: word.text[0].isupper() or word.living, part))
    elif after is not END and after.key not in ("(", ",", "/") and not after.number:
        return []
    if not part or len(part) > LONGEST_PART or any(word.slot is not None for word in part):
        return []
    doing = part[0].part is Part.PARTICIPLE and (len(part) > 1 or part[0].text.islower())
    return [] if doing or part[0].part is Part.ADVERB else part


def _narrowed(name: list[Word], part: list[Word], *, first: bool) -> list[Word] | None:
    """The name with one more part worked in. None if that part is some other creature, or a remark."""
    general, last = name[-1], part[-1]
    is_a_kind = last.living and last.key != "giant"
    if general.one in vocabulary.CATEGORIES and (is_a_kind or last.sense is Sense.GROUP):
        return part
    if general.sense is Sense.GROUP and is_a_kind and last.plural:
        # In "Crowd, doppelgangers" the second word is a secret.
        return None if last.two_faced or last.one in hints.PASS_FOR_PEOPLE else [*name, _OF, *part]
    # A third part is the species in "Lizard, Giant, Gecko", but a remark in "Patrol, Elven, Superior".
    if not first:
        if last.sense in ANIMALS and general.sense in ANIMALS and name[0].key in vocabulary.MONSTROUS:
            return [*name[:-1], *part]
        return name if len(part) == 1 and last.text.istitle() and not last.two_faced and not last.plural else None
    if last.plural or (is_a_kind and general.unknown):
        return None
    return [*map(_as_adjective, part), *name]


def _as_adjective(word: Word) -> Word:
    return Word(word.text, word.key, Part.ADJECTIVE, word.one, describes=True, two_faced=word.two_faced)
