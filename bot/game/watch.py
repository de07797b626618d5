"""What a game does by itself as real time passes."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.game import encounters, outbox, passing, timing
from bot.game.notices import Dozed, Lapsed, NoTimeZone, Ping, QuietCheck, Reminder, RolledForAbsent, Tracker
from bot.game.state import Game, Misses, Watch
from bot.game.transaction import GameTransaction
from bot.parsing.durations import HOUR
from rules.encounter import overrides
from rules.encounter.events import Action
from rules.encounter.state import Encounter, Stage
from rules.exploration.check import Pace
from rules.exploration.journey import Stretch
from rules.refusal import Refusal

LATE_AFTER = 60


class Duty(Struct, frozen=True):
    at: float
    do: Callable[[GameTransaction], None]


def start(tx: GameTransaction, pace: Pace, interval: int, misses: Misses | None) -> Watch:
    """A watch that replaces another keeps its ping and, unless told otherwise, its way with quiet checks."""
    old = tx.game.watch or Watch(0)
    misses = misses or old.misses
    tx.game.watch = Watch(tx.now, pace, interval, misses=misses, role=old.role, may_ping_any=old.may_ping_any)
    timing.carry_on(tx)
    return tx.game.watch


def kept(tx: GameTransaction) -> Watch:
    if not tx.game.watch:
        raise Refusal("no-watch", "No watch is set in this channel. A referee sets one with /watch start.")
    return tx.game.watch


def stop(tx: GameTransaction) -> Watch:
    watch, tx.game.watch = kept(tx), None
    tx.withdraw(Reminder, NoTimeZone)
    return watch


def pause(tx: GameTransaction) -> None:
    watch = kept(tx)
    watch.paused, watch.ignored = watch.paused or tx.now, 0


def resume(tx: GameTransaction) -> None:
    """The next check, and each of an encounter's deadlines, has the time left that it had at the pause."""
    game, watch = tx.game, kept(tx)
    if not watch.paused:
        return
    away = tx.now - watch.paused
    game.asked, game.touched = min(game.asked + away, tx.now), min(game.touched + away, tx.now)
    # A check that was waiting for quiet hours to end had no time left, and is not late.
    watch.last = max(watch.last + away, tx.now - timing.interval(tx, watch))
    watch.paused = watch.ignored = 0


def due(tx: GameTransaction) -> float | None:
    if (planned := _next_check(tx)) is not None:
        return planned if planned > tx.now else tx.awake(tx.now)
    duty = _duty_while_held(tx)
    return tx.awake(max(duty.at, tx.now)) if duty else None


def tick(tx: GameTransaction) -> None:
    timing.keep_time(tx)
    if tx.awake(tx.now) > tx.now:
        return
    if (planned := _next_check(tx)) is not None:
        if planned <= tx.now:
            _check(tx, kept(tx), planned)
    elif (duty := _duty_while_held(tx)) and duty.at <= tx.now:
        duty.do(tx)


def _next_check(tx: GameTransaction) -> float | None:
    watch = tx.game.watch
    return timing.planned_check(tx, watch) if watch and not timing.held_by(tx, watch) else None


def _duty_while_held(tx: GameTransaction) -> Duty | None:
    """What there is to do where no checks are being made."""
    watch = tx.game.watch
    if not tx.can_post or (watch and watch.paused):
        return None
    if watch and timing.lacks_time_zone(tx):
        # Once warned, it only looks again now and then, in case the host has put that right.
        return Duty(tx.now + HOUR if watch.warned else tx.now, _warn_of_time_zone)
    if encounter := tx.game.playing:
        return min(_deadlines(tx, encounter), key=lambda duty: duty.at, default=None)
    return None


def _deadlines(tx: GameTransaction, encounter: Encounter) -> Iterator[Duty]:
    game, settings = tx.game, tx.settings
    # Nobody is late for a card that they have not been shown, or told of.
    if not (game.card and game.card.message) or any(isinstance(post.notice, Ping) for post in game.outbox):
        return
    if encounter.meeting.stage is Stage.SURPRISE:
        yield Duty(game.asked + settings.absent, _roll_for_the_absent)
    if game.watch:
        yield Duty(game.touched + settings.lapse, _lapse)
        if not game.reminded:
            yield Duty(game.touched + settings.absent, _remind)


def _check(tx: GameTransaction, watch: Watch, planned: float) -> None:
    late = tx.now - planned > LATE_AFTER
    # Counting from the planned time keeps the watch from drifting; after downtime it starts afresh.
    watch.last = tx.now if late else planned
    if tx.game.encounter or tx.game.card:
        _forget_finished_encounter(tx.game, watch)

    hidden, game = watch.misses is Misses.HIDDEN, tx.game
    passage = passing.pass_period(tx, watch.pace, secret=hidden, late=late)
    if checks := passage.stretch.quiet + (passage.hit is not None):
        watch.checks += checks
        if game.tracker and watch.misses is Misses.TALLY:
            # It shows the count, so the commit need not draw it to learn that it is out of date.
            game.tracker.shown = 0
    stretch = passing.without_dice(passage.stretch) if hidden else passage.stretch
    if stretch.misses:
        watch.last_miss, watch.late = stretch.misses[-1], late
    if encounter := passing.encounter_of(passage):
        encounters.begin(tx, replace(encounter, lead=stretch), from_watch=True)
    else:
        _show_quiet(tx, watch, stretch)


def _forget_finished_encounter(game: Game, watch: Watch) -> None:
    """It would be decoded and saved at every check. It stays for as long as its card may need another edit."""
    loses_its_buttons = watch.pace is not Pace.TRAVEL and game.met_at == game.clock.minutes
    if not (game.outbox or loses_its_buttons):
        game.encounter = game.card = None


def _show_quiet(tx: GameTransaction, watch: Watch, stretch: Stretch) -> None:
    if watch.misses is Misses.EACH and stretch.misses:
        tx.post(QuietCheck(watch.checks, stretch.misses[-1], stretch.late))
    if stretch.minutes:
        passing.tell(tx, stretch, afresh=bool(stretch.news))
    if (not tx.game.tracker or tx.game.tracker.behind) and watch.misses is Misses.TALLY:
        outbox.bring_down(tx, Tracker())


def _roll_for_the_absent(tx: GameTransaction) -> None:
    tx.log(RolledForAbsent(tx.settings.absent))
    encounters.act(tx, Action.SURPRISE, tx.game.party)
    encounters.call_the_party(tx)
    game = tx.game
    if game.watch and not game.reminded and game.touched + tx.settings.absent <= tx.now:
        # The reminder calls the referees, so no summons need follow it.
        _remind(tx)
        game.summoned = True


def _remind(tx: GameTransaction) -> None:
    tx.game.reminded = True
    tx.post(Reminder(timing.lapses_at(tx)))


def _lapse(tx: GameTransaction) -> None:
    game, watch = tx.game, kept(tx)
    assert game.encounter
    tx.log(Lapsed(tx.settings.lapse))
    encounters.record(tx, overrides.lapse(game.encounter))
    watch.ignored = 0 if game.answered else watch.ignored + 1
    if watch.ignored < timing.MAX_IGNORED:
        tx.post(Lapsed(tx.settings.lapse))
        return
    watch.last = watch.paused = tx.now
    tx.log(Dozed())
    tx.post(Dozed())


def _warn_of_time_zone(tx: GameTransaction) -> None:
    kept(tx).warned = True
    tx.post(NoTimeZone(tx.settings.time_zone))
