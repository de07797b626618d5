"""Who is met: the noun phrase that a row is about, if it names a creature."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.rolling.plays import Slot
from tables.importing.rows import presence, vocabulary
from tables.importing.rows.clauses import Clause, read_words, split_clauses
from tables.importing.rows.counting import count_after, count_elsewhere, ends_with
from tables.importing.rows.index_names import is_one_name, turn_about
from tables.importing.rows.lexicon import INNOCENT, Lexicon, Part, Word
from tables.importing.rows.phrases import Phrase, find_phrases, phrase_at, word_at
from tables.importing.rows.proper import (
    counted_name,
    find_individual,
    name_after_kind,
    name_before_a_count,
    with_its_home,
)
from tables.importing.rows.titles import LONGEST_TITLE, explained_as, is_a_heading_for, is_a_headline
from tables.words import Sense

MAX_CLAUSES = 5


class Subject(Struct, frozen=True, gc=False):
    phrase: Phrase
    words: list[Word]
    """Its clause."""
    individual: str = ""
    """Its own name, such as "Sir Kay"."""
    needs: float = 0
    """The share of the table that must be creatures, for this to be one."""
    sure: bool = True
    unseen: bool = False
    """It is named behind something else, so it may be a secret."""
    alone: bool = False
    """The row is this phrase and its count, and no more."""
    described: bool = False
    """Another sentence follows its own."""
    whole_name: bool = False
    """Every word of the phrase is the creature's name, as in `encounter: 1d8: Star Lancer`."""


class Search:
    """One row's search. With `alive`, the row is known to be a creature, and only the name is in question."""

    def __init__(self, english: str, slots: tuple[Slot, ...], lexicon: Lexicon, *, alive: bool) -> None:
        self.clauses = split_clauses(english)[:MAX_CLAUSES]
        self.slots, self.lexicon, self.alive = slots, lexicon, alive
        self._read: dict[str, list[Word]] = {}
        if len(self.clauses) > 1 and not self.clauses[1].aside and " " not in self.clauses[0].text.strip():
            general, narrower = self.clauses[:2]
            if is_one_name(self.words(general), self.words(narrower), lexicon):
                self.clauses[:2] = [Clause(f"{general.text}, {narrower.text}")]

    def declared(self) -> Subject | None:
        """The creature whose count and name open the text."""
        words = self.words(self.clauses[0]) if self.clauses else []
        phrase = counted_name(words)
        if not phrase or (phrase.head.text.islower() and phrase.head.living):
            return self.subject()
        return self._counted(Subject(with_its_home(phrase, words), words, sure=phrase.head.living, whole_name=True))

    def subject(self) -> Subject | None:
        if not self.clauses or self.clauses[0].aside:
            return None
        words = turn_about(self.words(self.clauses[0]))
        if word_at(words, 0).key == "roll" and not self.alive:
            return None
        if not self.alive and len(self.clauses) > 1 and self.clauses[1].text.lower() in vocabulary.ONLY_SIGNS:
            return None
        found = self._individual(words) or self._in_clause(words)
        if found and (found.phrase.head.living or found.phrase.head.unknown) and (titled := self._after_title(found)):
            return titled
        if found and (found.phrase.head.living or found.individual):
            return self._counted(found)
        later = self._in_later_clause(words, found)
        if later:
            return later
        if found and not found.needs:
            return self._counted(found)
        doubtful = _by_its_count(words) or found
        return self._link_after_title() or self._unmasked() or (doubtful and self._counted(doubtful))

    def next_counted(self, subject: Subject) -> Subject | None:
        """The next creature that its clause counts: the goats of "1d4-3 trolls, 2d6 goats"."""
        if not any(word.number for word in subject.words[subject.phrase.end :]):
            return None
        for phrase in find_phrases(subject.words):
            creature = phrase.head.living or (phrase.head.unknown and phrase.head.key not in vocabulary.MEASURES)
            if phrase.start >= subject.phrase.end and phrase.count and creature:
                return Subject(phrase, subject.words)
        return None

    def counts_others_later(self, subject: Subject) -> bool:
        """As in "Caravan: 2 wagons, 2d6 guards", where the usual number of the subject may be far out."""
        several = subject.phrase.group or subject.phrase.head.plural
        if subject.phrase.count or not several or len(self.clauses) < 2:
            return False
        later = (phrase for clause, words in self._later() if not clause.aside for phrase in find_phrases(words))
        return any(phrase.count and phrase.head.living and phrase.head.plural for phrase in later)

    def words(self, clause: Clause) -> list[Word]:
        if clause.text not in self._read:
            self._read[clause.text] = read_words(clause.text, self.slots, self.lexicon)
        return self._read[clause.text]

    def _later(self) -> Iterator[tuple[Clause, list[Word]]]:
        return ((clause, self.words(clause)) for clause in self.clauses[1:])

    def _individual(self, words: list[Word]) -> Subject | None:
        found = find_individual(words)
        if not found:
            return None
        name, phrase = found
        if name.startswith("the ") and any(not clause.aside for clause in self.clauses[1:]):
            return None  # It is the row's title.
        return Subject(phrase, words, individual=name, sure=phrase.head.living)

    def _in_clause(self, words: list[Word]) -> Subject | None:
        """The first creature that is really there. Failing that, the first other phrase, if it could be one."""
        thing: Phrase | None = None
        scene_ends = presence.end_of_scene_setting(words)
        for phrase in find_phrases(words):
            if presence.is_the_party(phrase, words) or (phrase.head.one == "encounter" and not phrase.modifiers):
                continue
            if not self.alive and presence.is_only_a_trace(phrase, words):
                return None
            if thing and _shares_its_head(thing, phrase, words):
                one = "" if phrase.head.plural else "a"
                whole = Phrase(thing.start, phrase.end, phrase.head, (), thing.determiner or one, thing.count)
                return Subject(whole, words)
            met = presence.is_met(phrase, words, after_a_thing=bool(thing))
            if met and (creature := presence.as_creature(phrase, words)):
                unseen = bool(thing) and not presence.is_in_the_open(phrase, words)
                needs = presence.MOSTLY_CREATURES if presence.may_be_bones(phrase, words) and not self.alive else 0
                sure = not thing and creature is phrase
                return Subject(creature, words, name_after_kind(phrase), needs, sure=sure, unseen=unseen)
            if not thing and (met or self.alive) and phrase.start >= scene_ends:
                thing = phrase
                if phrase.head.unknown or phrase.head.sense is Sense.GROUP or self.alive:
                    break
        if not thing:
            return None
        company = 0 if self.alive else presence.company_needed(thing, words, len(self.clauses))
        return None if company is None else Subject(thing, words, needs=company, sure=thing.head.sense is Sense.GROUP)

    def _after_title(self, title: Subject) -> Subject | None:
        """The creature that the next clause opens with, as in "Werewolf: a woodcutter asks the way"."""
        phrase = title.phrase
        if title.individual or len(self.clauses) == 1:
            return None
        is_name = not (phrase.start or phrase.determiner or phrase.count) and phrase.end == len(title.words)
        if not is_name and not is_a_headline(title.words):
            return None
        words = self.words(self.clauses[1])
        if is_name and phrase.head.unknown and (sense := explained_as(words)):
            explained = replace(phrase, head=replace(phrase.head, sense=sense, living=True))
            return Subject(explained, title.words, sure=False)
        seen = phrase_at(words, 0)
        if not seen or not seen.head.living or seen.head.one == phrase.head.one:
            return None
        if is_a_heading_for(phrase, seen) and ends_with(seen, count := count_after(seen, words), words):
            return Subject(replace(seen, count=seen.count or count or self._count_in_later_clause(seen)), words)
        if self.alive or self.clauses[1].aside or not seen.single:
            return None
        # Players get whichever name gives less away: "Vampire: a monk", but "Lost child: a ghoul".
        if phrase.head.sense in INNOCENT and (is_name or seen.head.sense not in INNOCENT):
            return None
        return Subject(seen, words, sure=False, unseen=phrase.head.two_faced)

    def _in_later_clause(self, first: list[Word], doubtful: Subject | None) -> Subject | None:
        """After a title ("Toll bridge: a troll wants paying"), or counted by dice ("A crypt. 2d4 ghouls wake")."""
        group = bool(doubtful and doubtful.phrase.head.sense is Sense.GROUP)
        if doubtful and not group and (doubtful.phrase.head.unknown or (self.alive and len(first) > 1)):
            return None
        if group and len(first) > LONGEST_TITLE * 2:
            return None
        only_traces = not doubtful and any(
            word.one in vocabulary.TRACES or word.key in vocabulary.GONE for word in first
        )
        titled = len(first) <= LONGEST_TITLE and not any(word.key in ("a", "an", "you") for word in first)
        for number, (clause, words) in enumerate(self._later()):
            opens = titled and number == 0 and not clause.aside
            found = self._in_clause(words) if opens or any(word.part is Part.NUMBER for word in words) else None
            if not found or not found.phrase.head.living:
                continue
            if any(word.key in ("chance", "%") for word in words[: found.phrase.start]):
                continue
            if group and clause.aside and found.phrase.start:
                continue  # A group's members come first in its brackets.
            comes = word_at(words, found.phrase.end).key in vocabulary.EMERGING
            if only_traces and not comes:
                continue
            count = found.phrase.count
            if opens or (count and (count.slot is not None or group)):
                acts = opens and (found.phrase.end < len(words) or bool(count))
                acts = acts and not presence.is_out_of_sight(found.phrase, words)
                # That a patrol is of guards is no secret. That it is of ghouls may be.
                ordinary = group and found.phrase.head.sense in (Sense.CIVIL, Sense.FOLK)
                unseen = not comes and (found.unseen or not (acts or ordinary))
                return replace(found, sure=False, unseen=unseen or presence.is_conditional(found.phrase, words))
        return None

    def _link_after_title(self) -> Subject | None:
        """As in "Howling: [[Den]]". After any title but a noise, what the link brings may be a secret."""
        if len(self.clauses) != 2 or self.clauses[1].aside:
            return None
        title, words = map(self.words, self.clauses)
        phrase = phrase_at(words, 0)
        if not phrase or phrase.head.slot is None or phrase.end < len(words):
            return None
        return Subject(phrase, words, sure=False, unseen=not any(word.key in vocabulary.NOISES for word in title))

    def _unmasked(self) -> Subject | None:
        """What a thing turns out to be, as in "Chest (mimic)"."""
        for clause in self.clauses:
            words = self.words(clause)
            for phrase in find_phrases(words) if any(word.living for word in words) else ():
                if (phrase.start or clause.aside) and presence.is_unmasked(phrase, words):
                    return Subject(phrase, words, sure=False, unseen=True)
        return None

    def _counted(self, subject: Subject) -> Subject:
        phrase, words = subject.phrase, subject.words
        count = phrase.count
        if not count and not phrase.single and not subject.individual:
            count = count_after(phrase, words) or self._count_in_later_clause(phrase)
        alone = phrase.start == 0 and len(self.clauses) == 1 and ends_with(phrase, count, words)
        if phrase.group and count and count is not phrase.count and count.number == "1":
            count = None  # "Wasp swarm (1)" is not one wasp.
        described = len(self.clauses) > 1 and not self.clauses[1].aside
        return replace(subject, phrase=replace(phrase, count=count), alone=alone, described=described)

    def _count_in_later_clause(self, phrase: Phrase) -> Word | None:
        for number, (clause, words) in enumerate(self._later()):
            # In "Orcs (1 chief)" the figure is not theirs.
            adjoining = bool(phrase.group) if clause.aside else number == 0
            if count := count_elsewhere(phrase, words, adjoining=adjoining):
                return count
        return None


def _by_its_count(words: list[Word]) -> Subject | None:
    """What is counted may be a creature, though its words name things: "1d4 Murder Comets", "Pale one (2d4)"."""
    phrase = counted_name(words) or name_before_a_count(words)
    company = presence.company_for_a_count(phrase, words) if phrase else None
    if not phrase or company is None:
        return None
    return Subject(phrase, words, needs=company, sure=False, whole_name=True)


def _shares_its_head(first: Phrase, second: Phrase, words: list[Word]) -> bool:
    """As in "a fur and leather trader"."""
    joined = second.start == first.end + 1 and words[first.end].key in ("and", "&")
    wares = second.modifiers and all(word.part is Part.NOUN and not word.living for word in second.modifiers)
    return bool(joined and wares and second.head.living and not (second.determiner or second.count))
