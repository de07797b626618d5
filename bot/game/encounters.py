"""The rules of an encounter, applied to a game and written to its log."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import outbox, timing
from bot.game.notices import Began, Card, Direct, Ping, Reminder, Summons, Told
from bot.game.state import Game
from bot.game.transaction import GameTransaction
from rules.encounter import fight, play, view
from rules.encounter.drops import follow_drops
from rules.encounter.events import Action
from rules.encounter.state import Encounter, Stage
from rules.encounter.surprise import roll_alone
from rules.exploration.check import Pace
from rules.exploration.party import Character, Person
from rules.refusal import Refusal
from rules.rolling.groups import Group
from rules.rolling.memory import follow_unique_rows, is_crossed_off
from rules.rolling.plays import Plays
from rules.rolling.table import Table

MAX_DRAFTS = 5


def must_be_free(tx: GameTransaction) -> None:
    if tx.game.playing:
        raise Refusal(
            "encounter-open",
            "An encounter is still open. Play it out, or press Referee and end it. /encounter finds its card.",
        )


def roll(tx: GameTransaction, *, table: str = "", chaos: bool | None = None) -> Encounter:
    """An encounter that is simply called for, from that table or else from where the party is."""
    situation = tx.situation
    if chaos is None:
        chaos = not table and situation.check(Pace.TRAVEL).called_chaos(tx.die)
    source = tx.library.open(table) if table else tx.library.encounters(situation, chaos=chaos)
    return Encounter.of(tx.wandering().roller(situation).something(source), table=table, chaos=chaos)


def reroll(tx: GameTransaction, encounter: Encounter) -> list[Group]:
    """From the table that the referee named, while it is there, and otherwise from where the party is now."""
    deleted = encounter.table.isdigit() and not tx.stored.info(int(encounter.table))
    return roll(tx, table="" if deleted else encounter.table, chaos=encounter.chaos).groups


def pick(tx: GameTransaction, owner: int, typed: str, plays: Plays) -> Group:
    """The referee's own choice, played as a row of one of their tables would be."""
    source = tx.library.source_of(owner, "", Table("", "1d1", ()))
    return tx.wandering().roller(tx.situation).chosen(source, typed, plays)


def begin(tx: GameTransaction, encounter: Encounter, *, from_watch: bool = False) -> None:
    """Bring an encounter into play, and owe the channel its card."""
    must_be_free(tx)
    outbox.leave_card(tx)
    game, situation = tx.game, tx.situation
    pace = encounter.lead and encounter.lead.pace
    # A watch that only checks leaves the clock alone, so its cards would name the same hour for weeks.
    timeless = from_watch and pace is Pace.TRAVEL
    where = situation.whereabouts if pace is Pace.JOURNEY or (situation.terrain.open_country and not timeless) else None
    game.encounter = replace(encounter, id=tx.serial(), where=where)
    game.crossed = follow_unique_rows(game.crossed, (), encounter.groups)
    game.card, game.met_at = None, game.clock.minutes
    # A card with no lead of its own must not wipe the news that a light has just gone out.
    if encounter.lead or not (game.news and game.news.news):
        game.news = None
    game.starter = tx.actor.player if tx.actor else 0
    game.from_watch, game.answered, game.reminded, game.summoned = from_watch, not from_watch, False, False
    game.asked = game.touched = tx.now
    tx.log(Began(where))
    for group in encounter.groups:
        tx.log(group, secret=True)
    outbox.bring_down(tx, Card())
    if from_watch and game.watch and game.watch.role:
        tx.post(Ping())
    if from_watch and any(group.waits for group in encounter.groups):
        for referee in game.referees:
            tx.post(Direct(referee, Summons()))


def keep_draft(tx: GameTransaction, encounter: Encounter, draft_id: int) -> Encounter:
    draft = replace(encounter, id=draft_id)
    tx.game.drafts = [*tx.game.drafts, draft][-MAX_DRAFTS:]
    return draft


def play_draft(tx: GameTransaction, draft_id: int) -> None:
    draft = next((draft for draft in tx.game.drafts if draft.id == draft_id), None)
    if not draft:
        raise Refusal("no-draft", f"That draft has been played, or is older than the last {MAX_DRAFTS}. Roll another.")
    if any(row.unique and is_crossed_off(tx.game.crossed, row) for group in draft.groups for row in group.path):
        raise Refusal("unique-row-spent", "That draft’s row is unique, and has come up since. Roll another.")
    tx.game.drafts.remove(draft)
    # Its dice were secret, and showing them would tell a rolled draft from a chosen one.
    begin(tx, replace(draft, lead=None, check=None))


def act(tx: GameTransaction, action: Action, rolling_for: Sequence[Character] = ()) -> list[view.Story]:
    assert tx.game.encounter
    return record(tx, play.act(tx.game.encounter, action, tx.actor, tx.situation, tx.die, rolling_for))


def move_on(tx: GameTransaction) -> bool:
    """Passing time leaves an event behind, which saves a press. Gives whether the party then meets another group."""
    if not (tx.game.encounter and play.only_moving_on_is_left(tx.game.encounter)):
        return False
    act(tx, Action.PART)
    return tx.game.playing is not None


def call_the_party(tx: GameTransaction) -> None:
    """Once surprise has been rolled for the absent. The card is only edited, which tells nobody."""
    game = tx.game
    if game.playing and game.watch and game.watch.role and not play.needs_referee(game.playing):
        tx.post(Ping(rolled=True))


def surprise_alone(tx: GameTransaction, who: Person) -> view.Story:
    tx.game.party, events = roll_alone(who, tx.situation, tx.die)
    story = view.Story(tuple(events))
    tx.log(Told("", (story,), None))
    return story


def record(tx: GameTransaction, after: Encounter, *, by_actor: bool = True) -> list[view.Story]:
    """Take the encounter's next state, with all that follows from it. Gives what the players newly learn."""
    game, before, situation = tx.game, tx.game.encounter, tx.situation
    assert before
    game.encounter = after
    game.party = follow_drops(game.party, before, after)
    if after.order != before.order:
        game.crossed = follow_unique_rows(game.crossed, before.groups, after.groups)
        known = {group.id for group in before.rolled.values()}
        for group in after.groups:
            if group.id not in known:
                tx.log(group, secret=True)
    actor = tx.actor if by_actor else None
    if actor:
        game.touched, game.answered, game.starter = tx.now, True, game.starter or actor.player
        tx.withdraw(Ping, Reminder)
        if game.watch and not game.watch.paused:
            game.watch.ignored = 0
    if after.step != before.step:
        game.asked = tx.now

    was = view.stories(before, situation)
    if learnt := view.news(was, view.stories(after, situation)):
        first_sighting = not any(story.met for story in was) and any(story.met for story in learnt)
        tx.log(Told(actor.name if actor else "", tuple(learnt), after.check if first_sighting else None))
    for old, new in zip(before.meetings, after.meetings, strict=False):
        if new is not old:
            for secret in view.secrets(new)[len(view.secrets(old)) :]:
                tx.log(secret, secret=True)
    if before.open != after.open:
        timing.restart_if_overdue(tx)
    if after.open and not game.card:
        # An ending was undone after its card had been deleted.
        outbox.bring_down(tx, Card())
    return learnt


def roll_hit_points(tx: GameTransaction) -> None:
    if tx.game.encounter:
        tx.game.encounter = fight.with_hit_points(tx.game.encounter, tx.rules.hit_die, tx.die)


def settle(tx: GameTransaction) -> None:
    """At each commit: throw the dice that nobody is left to throw, and call the referees if a watch needs them."""
    game = tx.game
    if game.outbox:
        game.outbox = [post for post in game.outbox if not _needless(post.notice, game)]
    if not game.encounter:
        return
    if game.encounter.meeting.stage is Stage.SURPRISE:
        after = play.carry_on(game.encounter, tx.situation, tx.die)
        if after is not game.encounter:
            record(tx, after, by_actor=False)
    needed = play.needs_referee(game.encounter)
    if needed and game.from_watch and not game.summoned and game.referees:
        tx.withdraw(Summons)
        if not (tx.actor and tx.actor.player in game.referees):
            tx.post(Summons())
    elif game.summoned and not needed:
        tx.withdraw(Summons)
    game.summoned = needed
    if not game.playing:
        tx.withdraw(Ping, Reminder, Summons)


def _needless(notice: object, game: Game) -> bool:
    """A direct message can be held back until its reader is no referee, or until nothing waits for them."""
    if not isinstance(notice, Direct):
        return False
    return notice.player not in game.referees or (isinstance(notice.about, Summons) and not game.playing)
