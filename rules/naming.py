"""Finding the creatures in a row's text."""

import re

from inflection import pluralize, singularize
from msgspec.structs import asdict, replace

from rules.counts import MARK, MEASURE, roll_counts
from rules.creature import Bestiary, Creature, name_key
from rules.dice import Die, parse
from rules.encounter import Group
from rules.table import Stats

MAX_NAME_WORDS = 4
MAX_SAID = 400
MAX_NOTE = 1000
UNKNOWN = "Not in the bestiary: it counts as intelligent with a move of 90, unless its row says otherwise."

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = re.compile(rf"(?:{MARK}|^)([0-9]{{1,5}}|{'|'.join(_NUMBERS)})(?:\s*[x×])?\s+(?=[^\W\d])", re.I)
_COUNT_AFTER = re.compile(rf"\s*(?:[,:]?\s*[x×]?\s*{MARK}([0-9]+)|\(([0-9]{{1,3}})\)|\s[x×]\s?([0-9]{{1,3}}))\s*$")
_ASIDE = re.compile(r"\s*(?:\((?![0-9]{1,3}\)$)[^()]*\)|\[[^\[\]]*\])")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bSt)[.!?](?:\s|$)|\n")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_ARTICLE = re.compile(r"(an?|the)\s+", re.I)
_JOINING_WORD = re.compile(
    r"an?|the|and|or|of|on|in|at|to|by|for|from|with|near|under|over|into|out|up|who|that|which|is|are|led|you", re.I
)


def read_group(text: str, stats: Stats, bestiary: Bestiary, die: Die, *, alive: bool = False) -> Group:
    """The group that a row's text describes. With no count and no known creature it is an event, unless `alive`."""
    thrown: list[str] = []
    if creature := bestiary.find(text):
        group = Group(creature, _one_if_said(text))
    else:
        text, thrown = roll_counts(text, die)
        # Asides and later sentences may hold secrets, so the players get only the first sentence.
        said = _SENTENCE_END.split(_ASIDE.sub("", text).strip(), maxsplit=1)[0][:MAX_SAID] or "something"
        group = _find_group(said, bestiary, alive or stats != Stats())
        if said != text.rstrip(".!?"):
            group = replace(group, notes=(f"In full: {text.replace(MARK, '')[:MAX_NOTE]}", *group.notes))

    given = {column: value for column, value in asdict(stats).items() if value is not None}
    creature = replace(group.creature, **given) if given else group.creature
    number = group.number
    if creature.place or not number or (stats.number and not thrown):
        number, shown = parse(creature.number).roll(die)
        if not shown.isdigit():
            thrown.append(shown)
    notes = (f"Number: {', '.join(thrown)}",) if thrown else ()
    return replace(group, creature=creature, number=max(number, 1), notes=notes + group.notes)


def known_creature(text: str, bestiary: Bestiary) -> tuple[Creature, str] | None:
    """The first creature that the text names, by its longest name, and the words that name it."""
    words = _WORD.findall(text)[:40]
    for start in range(len(words)):
        for end in range(min(start + MAX_NAME_WORDS, len(words)), start, -1):
            name = " ".join(words[start:end])
            if (creature := bestiary.find(name)) and not creature.place:
                return creature, name
    return None


def _find_group(said: str, bestiary: Bestiary, alive: bool) -> Group:
    """A group whose number is 0 where the text does not give one."""
    for count in _COUNT.finditer(said):
        if not MEASURE.match(said, count.end()):
            name = _leading_name(said[count.end() :], bestiary)
            number = int(count[1]) if count[1].isdigit() else _NUMBERS.index(count[1].lower()) + 1
            around = said[: count.start()], said[count.end() + len(name) :]
            return _named(name, number, tuple(words.replace(MARK, "") for words in around), bestiary)

    number = _one_if_said(said)
    if after := _COUNT_AFTER.search(said):
        said, number, alive = said[: after.start()], int(after[1] or after[2] or after[3]), True
    said = said.replace(MARK, "")
    article = _ARTICLE.match(said)
    bare = said[article.end() :] if article else said
    name = _leading_name(bare, bestiary)
    known = known_creature(said, bestiary)
    if name and name == bare and (alive or (known and not article) or bestiary.find(name)):
        return _named(name, number, ("", ""), bestiary)
    if known:
        creature, words = known
        alone = not name_key(words).endswith(name_key(creature.plural))
        return Group(replace(creature, line=""), number if after else int(alone), (said,))
    if alive and name:
        return _named(name, number, (said,), bestiary)
    return Group(Creature(name or "stranger", pluralize(name or "stranger"), place=True), 1, (said,))


def _one_if_said(text: str) -> int:
    return int(text[:3].lower().startswith(("a ", "an ")))


def _leading_name(text: str, bestiary: Bestiary) -> str:
    """The name that the text starts with: `goblin scouts` from `goblin scouts asleep by a fire`."""
    ends: list[int] = []
    for found in _WORD.finditer(text):
        if len(ends) == MAX_NAME_WORDS or text[ends[-1] if ends else 0 : found.start()].strip():
            break
        ends.append(found.end())
    words = [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
    known = max((end for end in ends if bestiary.find(text[:end])), default=0)
    name = known
    for word, end in zip(words, ends, strict=True):
        if end < known:
            continue
        if name and end > known and (_JOINING_WORD.fullmatch(word) or word.endswith("ing")):
            break
        name = end
        if singularize(word) != word and not word.endswith(("ous", "ss", "'s", "’s")):
            break
    return text[:name]


def _named(name: str, number: int, wording: tuple[str, ...], bestiary: Bestiary) -> Group:
    if creature := bestiary.find(name):
        return Group(creature, number, wording)
    if name == name.capitalize():
        name = name.lower()
    one = singularize(name)
    if known := known_creature(name, bestiary):
        kind, note = replace(known[0], line=""), f"Played as the bestiary’s {known[0].name}."
    else:
        kind, note = Creature(name, name), UNKNOWN
    article = "an" if re.match(r"(?!uni|eu)[aeiou]", one, re.I) else "a"
    creature = replace(kind, name=one, plural=name if one != name else pluralize(name), article=article)
    return Group(creature, number, wording, notes=(note,))
