"""What the standing messages show. Nothing here is a secret, and nothing else may reach them."""

from zlib import crc32

from msgspec import Struct, msgpack

from bot.game import timing
from bot.game.notices import Card, Tracker
from bot.game.state import Game, Misses, Standing, Watch
from bot.game.transaction import GameTransaction
from rules.encounter.play import only_moving_on_is_left
from rules.encounter.view import PlayersView, players_view
from rules.exploration.check import CheckRoll, Pace
from rules.exploration.clock import Light
from rules.exploration.journey import Stretch
from rules.exploration.situation import Whereabouts


class Onward(Struct, frozen=True):
    """The ways to pass time from here."""

    minute: int
    travel: bool
    rest: bool


class CardView(Struct, frozen=True):
    marker: int
    players: PlayersView
    onward: Onward | None
    open_table: bool


class WatchView(Struct, frozen=True):
    pace: Pace
    interval: int
    hold: timing.Hold | None
    checks: int = 0
    last_miss: CheckRoll | None = None
    late: bool = False
    next_check: int = 0
    after_quiet_hours: bool = False


class TrackerView(Struct, frozen=True):
    marker: int
    where: Whereabouts
    turn: int
    dark: bool
    lights: tuple[tuple[Light, int], ...]
    lit: int
    timers: tuple[tuple[str, int], ...]
    journey: int
    news: Stretch | None
    watch: WatchView | None
    onward: Onward | None
    """None while an encounter is open."""
    open_table: bool


def standing(game: Game, kind: Card | Tracker) -> Standing | None:
    return game.card if type(kind) is Card else game.tracker


def view_of(tx: GameTransaction, kind: Card | Tracker) -> CardView | TrackerView | None:
    game = tx.game
    if isinstance(kind, Tracker):
        return _tracker(tx, game.tracker) if game.tracker else None
    if not (game.card and game.encounter):
        return None
    situation = tx.situation
    finished = not game.encounter.open or only_moving_on_is_left(game.encounter)
    onward = _onward(tx) if finished and game.met_at == game.clock.minutes else None
    return CardView(game.card.marker, players_view(game.encounter, situation), onward, tx.settings.open_table)


def checksum(view: CardView | TrackerView | None) -> int:
    """Never 0, which stands for a message whose content is not known."""
    return crc32(msgpack.encode(view)) + 1


def watch_view(tx: GameTransaction, watch: Watch, *, counting: bool = True) -> WatchView:
    """Without `counting`, nothing in it changes at a quiet check, so the tracker needs no edit."""
    hold, every = timing.held_by(tx, watch), timing.interval(tx, watch)
    if not counting:
        return WatchView(watch.pace, every, hold)
    when = 0 if hold else timing.next_check(tx, watch)
    put_off = when > watch.last + every
    return WatchView(watch.pace, every, hold, watch.checks, watch.last_miss, watch.late, round(when), put_off)


def _tracker(tx: GameTransaction, tracker: Standing) -> TrackerView:
    game, situation, clock = tx.game, tx.situation, tx.game.clock
    return TrackerView(
        marker=tracker.marker,
        where=situation.whereabouts,
        turn=clock.turn if _counting_turns(tx) else 0,
        dark=not situation.lit and (situation.terrain.underground or situation.night),
        lights=clock.lights,
        lit=clock.lit,
        timers=clock.timers,
        journey=_journey_left(game),
        news=game.news,
        watch=watch_view(tx, game.watch, counting=game.watch.misses is Misses.TALLY) if game.watch else None,
        onward=None if game.playing else _onward(tx),
        open_table=tx.settings.open_table,
    )


def _counting_turns(tx: GameTransaction) -> bool:
    """On a journey, the number of the last dungeon turn is only clutter."""
    news = tx.game.news
    return tx.place.terrain.underground or (news is not None and news.pace is Pace.TURNS)


def _onward(tx: GameTransaction) -> Onward:
    clock = tx.game.clock
    return Onward(clock.minutes, bool(_journey_left(tx.game)) or not tx.place.terrain.underground, clock.rest_due)


def _journey_left(game: Game) -> int:
    """What is left of a secret journey would tell the party that something has stopped it."""
    stopped_in_secret = any(
        draft.lead and draft.lead.pace is Pace.JOURNEY and draft.where and draft.where.minutes == game.clock.minutes
        for draft in game.drafts
    )
    return 0 if stopped_in_secret else game.clock.journey
