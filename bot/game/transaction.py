"""One visit to a game, by a command, a button or a timer."""

from bot.game.library import Library, Stored, place_of
from bot.game.notices import Card, Entry, Notice, Tracker
from bot.game.settings import Overrides, layered
from bot.game.state import Game, PastCard, Post, Server
from bot.parsing.quiet_hours import awake
from rules.dice import Die
from rules.exploration.party import Person
from rules.exploration.place import Place
from rules.exploration.situation import Situation
from rules.exploration.wandering import Wandering

SERIAL_EPOCH = 1_735_689_600
LAST_SERIAL = 2**31 - 2**26
"""That is taken from the clock. A serial marks a message, where Discord takes 31 bits."""
MAX_OUTBOX = 60


class GameTransaction:
    """The game, what bears on it, and what is to be logged when it is saved."""

    def __init__(self, game: Game, server: Server, now: float, stored: Stored, die: Die) -> None:
        self.game, self.server, self.now, self.stored, self.die = game, server, now, stored, die
        self.settings, self.rules = layered(server.overrides, game.overrides)
        self.bot_absent = False
        """The bot is not in this server, so can only reply."""
        self.scope = game.id
        self.latest_id = 0
        """The newest ID that Discord is known to have given out."""
        self.actor: Person | None = None
        self.people: list[Person] = list(game.party)
        """Whoever the log's new entries may name."""
        self.entries: list[tuple[Entry, bool]] = []
        self.replying: Card | Tracker | None = None
        self._place: tuple[object, Place] | None = None
        self._library: Library | None = None

    @property
    def library(self) -> Library:
        self._library = self._library or Library(self.stored, self.game, self.scope)
        return self._library

    @property
    def place(self) -> Place:
        scene = self.game.scene
        if not self._place or self._place[0] is not scene:
            self._place = scene, place_of(self.stored, scene)
        return self._place[1]

    @property
    def situation(self) -> Situation:
        game, settings = self.game, self.settings
        return Situation(
            self.place, self.rules, game.scene, game.clock, game.party, settings.each_rolls, settings.narrate_first
        )

    @situation.setter
    def situation(self, situation: Situation) -> None:
        self.game.scene, self.game.clock = situation.scene, situation.clock

    @property
    def can_post(self) -> bool:
        return not (self.game.blocked or self.bot_absent)

    def wandering(self) -> Wandering:
        return Wandering(self.library, self.game.crossed, self.die)

    def override(self, overrides: Overrides) -> None:
        self.game.overrides = overrides
        self.settings, self.rules = layered(self.server.overrides, overrides)

    def awake(self, moment: float) -> float:
        """That moment, or the end of the quiet hours that it falls in."""
        hours = self.settings.quiet_hours
        return awake(moment, hours, self.settings.time_zone) if hours else moment

    def log(self, entry: Entry, *, secret: bool = False) -> None:
        self.entries.append((entry, secret))

    def serial(self) -> int:
        """A number new to this channel. It follows the clock, so restoring or deleting data never repeats one."""
        game, by_the_clock = self.game, int(self.now) - SERIAL_EPOCH
        game.serial = by_the_clock if game.serial < by_the_clock < LAST_SERIAL else game.serial + 1
        return game.serial

    def post(self, notice: Notice | PastCard) -> Post:
        """Owe Discord a post. Where none can be sent for a long time, the oldest notes give way."""
        outbox = self.game.outbox
        if len(outbox) >= MAX_OUTBOX:
            outbox.remove(next(post for post in outbox if not isinstance(post.notice, Card | Tracker)))
        outbox.append(Post(self.serial(), notice))
        return outbox[-1]

    def withdraw(self, *kinds: type) -> None:
        if self.game.outbox:
            self.game.outbox = [post for post in self.game.outbox if not isinstance(post.notice, kinds)]
