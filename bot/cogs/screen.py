"""The referee's screen, which the tracker opens. Each task goes through the same code as its command."""

from collections.abc import Callable

import discord
from msgspec import to_builtins

from bot.cards import routes
from bot.cards import screen as cards
from bot.cards import screen_forms as forms
from bot.cards.posts import role_to_ping
from bot.cards.routes import Task
from bot.cogs.base import Cog
from bot.cogs.clock import tell_if_lost
from bot.cogs.scene import log_scene, move
from bot.cogs.settings import change_game
from bot.cogs.watch import pause_watch, resume_watch, start_watch, stop_watch
from bot.game import encounters, outbox, passing, policy, scenes
from bot.game.notices import Card, Tracker
from bot.game.policy import Right
from bot.game.state import Misses
from bot.game.transaction import GameTransaction
from bot.interactions.reading import chosen, filled_in, member_of
from bot.interactions.replies import Interaction, open_form, reply_privately, update
from bot.interactions.router import OutOfDate, handles
from bot.parsing.options import parse_routes
from bot.store.damage import Damaged
from bot.text.escaping import escape
from bot.text.settings import OPEN_TABLE
from bot.text.watch import pace_text
from bot.text.words import counted
from rules.exploration.check import GAME_DAY, Pace
from rules.exploration.clock import add_timer, day_of, end_timer
from rules.exploration.place import DUNGEON
from rules.exploration.scene import Forewarned, Going
from rules.refusal import Refusal


class Screen(Cog):
    @handles
    async def open(self, interaction: Interaction, route: routes.OpenScreen) -> None:
        answer = cards.screen(await self.authorise(interaction))
        await (update if route.in_place else reply_privately)(interaction, answer)

    @handles
    async def ask(self, interaction: Interaction, route: routes.AskScreen) -> None:
        tx = await self.authorise(interaction)
        match route.task:
            case Task.MOVE:
                form = forms.move_form(tx.game.scene, (await self.catalogue(interaction)).places)
            case Task.TRAVEL:
                form = forms.travel_form()
            case Task.SCENE:
                form = forms.scene_form(tx.situation)
            case Task.TIMER:
                form = forms.timer_form()
            case Task.WATCH:
                form = forms.watch_form(tx, _role_pinged(interaction, tx))
            case Task.RULES:
                form = forms.rules_form(tx.settings)
            case _:
                raise OutOfDate("retired", "That button no longer works. Press Referee on the tracker again.")
        await open_form(interaction, form)

    @handles
    async def use(self, interaction: Interaction, route: routes.UseScreen) -> None:
        if route.task is Task.ENCOUNTER:
            await self._call_encounter(interaction)
        elif route.task is Task.TRAVEL:
            await self._travel(interaction)
        elif route.task is Task.MOVE:
            await self._move(interaction)
        else:
            async with self.edit(interaction, Right.REFEREE) as tx:
                news = _CHANGES[route.task](interaction, tx)
            await update(interaction, cards.screen(tx, news))

    @handles
    async def set_scene(self, interaction: Interaction, route: routes.SetScene) -> None:
        async with self.edit(interaction, Right.REFEREE) as tx:
            scenes.set_conditions(tx, _conditions(filled_in(interaction), route, tx.game.clock.minutes))
            log_scene(tx)
        await update(interaction, cards.screen(tx, "The scene is set."))

    @handles
    async def my_games(self, interaction: Interaction, route: routes.MyGames) -> None:
        here = await self.authorise(interaction)
        server, member = here.server, member_of(interaction)
        everything = policy.referees_all(member, server)
        channels = await (
            self.games.channels(server.id) if everything else self.games.refereed_by(server.id, member.player)
        )
        shown = channels[route.page * cards.GAMES_PER_PAGE :]
        games = [(channel, self._sound_game(channel, server.id)) for channel in shown[: cards.GAMES_PER_PAGE]]
        answer = cards.games_card(games, route.page, len(shown) > cards.GAMES_PER_PAGE)
        await update(interaction, answer)

    async def _call_encounter(self, interaction: Interaction) -> None:
        async with self.edit(interaction, Right.REFEREE) as tx:
            encounters.begin(tx, encounters.roll(tx))
            outbox.by_reply(tx, Card())
        await self.show(interaction, tx)

    async def _travel(self, interaction: Interaction) -> None:
        async with self.edit(interaction, Right.REFEREE) as tx:
            passage = passing.pass_time(tx, Pace.JOURNEY, int(filled_in(interaction)["minutes"]))
            passing.answer(tx, passage)
        await self.show(interaction, tx)
        await tell_if_lost(interaction, tx, passage)

    async def _move(self, interaction: Interaction) -> None:
        answers, seen = filled_in(interaction), await self.catalogue(interaction)
        own, built_in = answers.get("own"), answers["built_in"]
        if own and built_in:
            raise Refusal("place-and-environment", "Choose one of your places or a built-in one, not both.")
        async with self.edit(interaction, Right.REFEREE) as tx:
            if own:
                move(member_of(interaction), tx, seen.place(int(own)), named=bool(answers["named"]))
            elif built_in.isdigit():
                scenes.move_to(tx, DUNGEON, level=int(built_in))
            else:
                scenes.move_to(tx, built_in)
            scenes.set_conditions(tx, scenes.Conditions(going=Going(answers["going"])))
            log_scene(tx)
        news = "The party has moved." if own or built_in else "The party stays where it is."
        await update(interaction, cards.screen(tx, news))

    def _sound_game(self, channel: int, server: int) -> GameTransaction | None:
        try:
            return self.games.read(channel, server)
        except Damaged:
            return None


def _role_pinged(interaction: Interaction, tx: GameTransaction) -> discord.Role | None:
    return role_to_ping(tx.game.watch, interaction.guild) if tx.game.watch and interaction.guild else None


def _conditions(answers: dict[str, str], was: routes.SetScene, now: int) -> scenes.Conditions:
    """The light and the storm are left to the place and the weather, unless their ticks were changed."""
    ticked = answers["conditions"].split()
    light, storm = "light" in ticked, "thunderstorm" in ticked
    # The next time that it is that hour.
    time = int(answers["time"]) if answers["time"] else None
    return scenes.Conditions(
        routes=parse_routes(answers["routes"]),
        noisy="noisy" in ticked,
        forewarned=Forewarned(answers["forewarned"]),
        strong="strong" in ticked,
        light=None if light == was.lit else light,
        thunderstorm=None if storm == was.storm else storm,
        day=None if time is None else day_of(now) + (time <= now % GAME_DAY),
        time=time,
    )


def _add_timer(interaction: Interaction, tx: GameTransaction) -> str:
    answers = filled_in(interaction)
    name, turns = " ".join(answers["name"].split()) or "timer", int(answers["turns"])
    tx.game.clock = add_timer(tx.game.clock, name, turns)
    tx.log(f"A timer starts: {name}, {counted(turns, 'turn')}.")
    if not tx.game.tracker:
        outbox.bring_down(tx, Tracker())
    return f"The timer is on the tracker: {escape(name)}."


def _end_timer(interaction: Interaction, tx: GameTransaction) -> str:
    clock = tx.game.clock
    for at, (name, turns) in enumerate(clock.timers):
        if cards.timer_key(clock, name, turns) == chosen(interaction):
            tx.game.clock = end_timer(clock, at)
            tx.log(f"A timer is ended: {name}.")
            return f"The timer is ended: {escape(name)}."
    return "That timer has run out or changed, so nothing was ended."


def _set_watch(interaction: Interaction, tx: GameTransaction) -> str:
    answers = filled_in(interaction)
    role = interaction.guild.get_role(int(answers["role"])) if answers["role"] and interaction.guild else None
    seconds = 0 if answers["interval"] == forms.USUAL else int(answers["interval"])
    watch = start_watch(interaction, tx, Pace(answers["pace"]), seconds, Misses(answers["misses"]), role)
    if not role:
        watch.role = 0
    return f"The watch is set. {pace_text(tx, watch, secrets=True)}"


def _pause_watch(interaction: Interaction, tx: GameTransaction) -> str:
    pause_watch(interaction, tx)
    return "The watch is paused."


def _resume_watch(interaction: Interaction, tx: GameTransaction) -> str:
    resume_watch(interaction, tx)
    return "The watch goes on."


def _set_rules(interaction: Interaction, tx: GameTransaction) -> str:
    """Only what was changed becomes this game's own, so the rest still follows the server."""
    answers, was = filled_in(interaction), tx.settings
    wanted = {"variant": answers["variant"]} | {name: name in answers["ways"].split() for name in forms.WAYS_OF_PLAY}
    tx.override(tx.game.overrides | {name: value for name, value in wanted.items() if value != getattr(was, name)})
    chances = {name: int(answers[name]) for name in ("encounter", "chaos") if answers[name] != forms.USUAL}
    if chances != (to_builtins(was.chances) or {}):
        tx.override(tx.game.overrides | {"chances": None})
        change_game(tx, chances)
    return f"The table is open. {OPEN_TABLE}" if tx.settings.open_table and not was.open_table else "The rules are set."


# Each gives what to tell the referee, as Markdown.
_CHANGES: dict[Task, Callable[[Interaction, GameTransaction], str]] = {
    Task.TIMER: _add_timer,
    Task.END_TIMER: _end_timer,
    Task.WATCH: _set_watch,
    Task.PAUSE: _pause_watch,
    Task.RESUME: _resume_watch,
    Task.STOP: stop_watch,
    Task.RULES: _set_rules,
}
