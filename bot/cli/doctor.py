"""`wanderbot doctor`: would the bot run, and can people add it? It changes nothing, so is safe beside a running bot."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial

import discord

from bot.cli import config
from bot.cli.connecting import LOGIN_SECONDS, calling_discord
from bot.interactions.permissions import invite_link
from bot.store.files import explaining, format_version, read_only
from bot.store.inspection import find_damage
from bot.store.maintenance import require_sound, require_writable
from bot.text.words import counted
from rules.refusal import Refusal
from tables.builtin import built_in

IN_THE_PORTAL = "At https://discord.com/developers/applications, under"


async def doctor() -> bool:
    """Print a line for each part of the set-up, and say whether all is well."""
    checks: dict[str, Callable[[], str]] = {"database": _database, "tables": _tables, "privacy": _privacy}
    try:
        name, application = await _log_in()
    except Refusal as refusal:
        well = _report("token", str(refusal), well=False)
    else:
        well = _report("token", f"Discord accepts it, for {name}. Invite link: {invite_link(application.id)}")
        checks = {"application": partial(_application, application), **checks}
    for part, check in checks.items():
        try:
            _report(part, check())
        except Refusal as refusal:
            well = _report(part, str(refusal), well=False)
    return well


def _report(part: str, finding: str, *, well: bool = True) -> bool:
    print(f"{'ok' if well else 'FAILED':<8}{part}: {finding}".replace("\n", "\n" + " " * 8))
    return well


async def _log_in() -> tuple[str, discord.AppInfo]:
    """Logging in does not touch the gateway, so spends none of the day's connections."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client, calling_discord(LOGIN_SECONDS):
        await client.login(config.token())
        assert client.application
        return str(client.user), client.application


def _application(application: discord.AppInfo) -> str:
    audience = (
        "The bot is public: anyone with its link can add it to a server."
        if application.bot_public
        else "The bot is private: only you can add it to a server."
    )
    faults = []
    if application.interactions_endpoint_url:
        faults.append(f"No command will arrive. {IN_THE_PORTAL} General Information, clear Interactions Endpoint URL.")
    if application.bot_require_code_grant:
        faults.append(f"The invite link will not work. {IN_THE_PORTAL} Bot, turn off Requires OAuth2 Code Grant.")
    in_servers = application.guild_integration_config
    if application.user_integration_config and not in_servers:
        faults.append(f"No server can add it. {IN_THE_PORTAL} Installation, tick Guild Install.")
    # install_params is the older form of the same setting. With neither, or with a link of the host's own,
    # Discord's default link is not in use.
    default = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if default and "bot" not in default.scopes and not application.custom_install_url:
        faults.append(
            "Add App installs the commands without the bot, which then cannot post. "
            f"{IN_THE_PORTAL} Installation, add the bot scope to Guild Install’s default settings."
        )
    if faults:
        raise Refusal("application-settings", "\n".join([*faults, audience]))
    return audience


def _database() -> str:
    path = config.database_path()
    # First, since even reading makes -wal and -shm files, which would take on a read-only database's mode.
    require_writable(path)
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    caveat = ". Root can write anywhere: if another user runs the bot, run doctor as that user" if as_root else ""
    if not (version := format_version(path)):
        return f"{path} will be made on the first run{caveat}"
    with explaining(path), closing(read_only(path)) as connection:
        require_sound(connection, path, remedy="Go back to a backup with wanderbot restore FILE.")
        if damage := find_damage(connection):
            raise Refusal("records-damaged", "\n".join([f"{path} can be used, except for these:", *damage]))
        games, timed = connection.execute("SELECT count(*), count(due) FROM games").fetchone()
    return f"{path} is sound (format {version}; games: {games}; with a timer running: {timed}){caveat}"


def _tables() -> str:
    return counted(len(built_in().tables), "built-in table")


def _privacy() -> str:
    host = config.host()
    policy = host.privacy_url or "no privacy policy (set WANDERBOT_PRIVACY_URL)"
    contact = host.contact or "no contact (set WANDERBOT_CONTACT)"
    return f"/help gives {policy} and {contact}"
