"""Who may do what, to games, tables and places."""

from enum import Enum, auto

from bot.game.library import PlaceInfo, TableInfo
from bot.game.notices import Appointed
from bot.game.state import Game, Server
from bot.game.transaction import GameTransaction
from rules.encounter.events import Action
from rules.encounter.state import Encounter, Stage
from rules.exploration.party import Character, Person
from rules.refusal import Refusal

MAX_REFEREES = 10


class MarkedRefusal(Refusal):
    """A refusal that is already Markdown, and holds no user's text."""


class Member(Person, frozen=True):
    """Whoever is asking."""

    manager: bool = False
    roles: frozenset[int] = frozenset()

    @property
    def person(self) -> Person:
        return Person(self.name, self.player)


class Right(Enum):
    PLAY = auto()
    RUN = auto()
    """Start and finish encounters, and pass time: the referee's, or anyone's at an open table."""
    REFEREE = auto()
    APPOINT = auto()
    DISMISS = auto()


def is_referee(member: Member, game: Game, server: Server) -> bool:
    """Whether they may know this game's secrets."""
    return member.player in game.referees or referees_all(member, server)


def referees_all(member: Member, server: Server) -> bool:
    return server.role_referees_all and server.referee_role in member.roles


def may(member: Member, tx: GameTransaction, right: Right) -> bool:
    game, server = tx.game, tx.server
    if right is Right.PLAY or is_referee(member, game, server) or (right is Right.RUN and tx.settings.open_table):
        return True
    has_role = server.referee_role in member.roles
    if not game.referees:
        return member.manager or has_role
    # A role that everyone holds would let any player into the secrets.
    if right is Right.APPOINT and has_role and server.referee_role != server.id:
        return True
    return member.manager and right in (Right.APPOINT, Right.DISMISS)


def takes_up(member: Member, tx: GameTransaction, right: Right) -> bool:
    """Whether using that right makes them the referee of a free channel."""
    refereeing = right is Right.REFEREE or (right is Right.RUN and not tx.settings.open_table)
    return refereeing and not tx.game.referees and may(member, tx, right)


def require(member: Member, tx: GameTransaction, right: Right) -> None:
    """Someone who takes up a free channel this way is announced."""
    if not may(member, tx, right):
        raise _ask_a_referee(tx)
    if takes_up(member, tx, right):
        tx.game.referees.append(member.player)
        tx.log(Appointed(member.person))
        tx.post(Appointed(Person("", member.player)))


def require_manager(member: Member) -> None:
    if not member.manager:
        raise Refusal(
            "not-manager",
            "That is for the whole server, so it needs the Manage Server permission. Ask someone who has it.",
        )


def runs_encounter(member: Member, tx: GameTransaction) -> bool:
    """Whether they get the fight sheet and can show a waiting row: the referee or, at an open table, its starter."""
    return is_referee(member, tx.game, tx.server) or (tx.settings.open_table and tx.game.starter in (0, member.player))


def require_action(member: Member, tx: GameTransaction, action: Action) -> None:
    fighting = tx.game.encounter is not None and tx.game.encounter.meeting.stage is Stage.FIGHT
    if action is Action.FINISH and fighting:
        require(member, tx, Right.RUN)
    elif action is Action.REVEAL:
        require_runner(member, tx)


def require_runner(member: Member, tx: GameTransaction) -> None:
    if runs_encounter(member, tx):
        return
    if tx.settings.open_table and not may(member, tx, Right.REFEREE):
        raise MarkedRefusal("not-starter", f"That is for <@{tx.game.starter}>, who started this encounter.")
    require(member, tx, Right.REFEREE)


def require_sheet(encounter: Encounter) -> None:
    """Whoever started it is a player, so the fight sheet must not tell them what the card is keeping back."""
    if not encounter.named or encounter.group.creature.scenery:
        raise Refusal("not-revealed", "The card shows no creature now, so there is no fight sheet.")
    if encounter.group.passes_as and encounter.meeting.stage is not Stage.FIGHT:
        raise Refusal(
            "not-fighting", "Its figures would tell more than the card does. Press again if it comes to blows."
        )


def plays_character(member: Member, tx: GameTransaction, character: Character) -> bool:
    return character.player == member.player or is_referee(member, tx.game, tx.server)


def require_character(member: Member, tx: GameTransaction, character: Character) -> None:
    if not plays_character(member, tx, character):
        require(member, tx, Right.REFEREE)


def may_see(member: Member, thing: TableInfo | PlaceInfo, *, in_their_game: bool) -> bool:
    return thing.shared or thing.owner == member.player or in_their_game


def may_change(member: Member, thing: TableInfo | PlaceInfo) -> bool:
    """A private table or place belongs to all who can see it, and a shared one to its owner."""
    return not thing.shared or thing.owner == member.player


def require_changing(member: Member, thing: TableInfo | PlaceInfo) -> None:
    if not may_change(member, thing):
        raise Refusal("not-yours", "That is not yours to change. For a copy of a table, export it and import it.")


def require_deleting(member: Member, thing: TableInfo | PlaceInfo) -> None:
    if not (thing.owner and thing.shared and member.manager):
        require_changing(member, thing)


def require_owning(member: Member, thing: TableInfo, doing: str) -> None:
    if thing.owner != member.player:
        raise Refusal("not-owner", f"Only a table’s owner can {doing}." if thing.owner else "That table is built in.")


def require_using(member: Member, thing: TableInfo | PlaceInfo, *, already_here: bool) -> None:
    """Seeing something private in one game is no leave to carry it into another."""
    if not may_see(member, thing, in_their_game=already_here):
        raise Refusal("private", "That is private. Ask its owner to share it, or to put it to use here.")


def is_borrowed(thing: TableInfo | PlaceInfo, referees: list[int], asking: Member, server: Server) -> bool:
    """Whether its owner is no referee of a game that uses it. An owner's roles are known only while they ask."""
    return thing.owner not in referees and not (thing.owner == asking.player and referees_all(asking, server))


def require_lending(owner: int, table: TableInfo) -> None:
    """A place takes its tables wherever its owner takes it."""
    require_using(Member("", owner), table, already_here=False)


def require_starting_afresh(member: Member, referees: list[int]) -> None:
    """A damaged game is for its referees to give up on, or for a manager."""
    if member.player not in referees:
        require_manager(member)


def _ask_a_referee(tx: GameTransaction) -> Refusal:
    if referees := tx.game.referees:
        names = " or ".join(f"<@{referee}>" for referee in referees)
        return MarkedRefusal(
            "not-referee", f"That is for this game’s referee. Ask {names} to do it, or to add you with `/referee add`."
        )
    role = f" or <@&{tx.server.referee_role}>" if tx.server.referee_role else ""
    return MarkedRefusal(
        "no-referee",
        f"This channel has no referee yet. Ask someone with Manage Server{role} to appoint you with `/referee add`.",
    )
