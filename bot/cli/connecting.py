"""What the host is told when Discord cannot be reached, or turns the bot away."""

import asyncio
import sys
import textwrap
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.cli import config
from bot.store.files import Unavailable
from rules.refusal import Refusal

LOGIN_SECONDS = 60
BAD_TOKEN, OUTGROWN_SHARDS, DISALLOWED_INTENTS = 4004, (4010, 4011), 4014
"""The gateway's close codes."""

# Wanderbot has no voice, so need not be told that the libraries for it are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def wrong_token() -> Refusal:
    return Refusal("token-rejected", f"Discord does not accept DISCORD_TOKEN. {config.WHERE_TO_GET_ONE}")


@asynccontextmanager
async def calling_discord(seconds: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except discord.LoginFailure:
        raise wrong_token() from None
    except discord.ConnectionClosed as error:
        raise _closed(error.code) from None
    except discord.PrivilegedIntentsRequired:
        raise _closed(DISALLOWED_INTENTS) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _untrusted(error) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.RateLimited, discord.GatewayNotFound) as error:
        # discord.py wraps any refusal of the gateway's address in GatewayNotFound.
        cause = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        if isinstance(cause, discord.HTTPException) and cause.status == HTTPStatus.UNAUTHORIZED:
            raise wrong_token() from None
        # An outage page can be a screenful of HTML.
        reason = textwrap.shorten(str(error), 150) or "no answer"
        raise Unavailable(
            "discord-unreachable", f"Discord could not be reached ({reason}). Try again.\n{config.TRY_THE_DEMO}"
        ) from None


def _closed(code: int) -> Refusal:
    if code == BAD_TOKEN:
        return wrong_token()
    if code in OUTGROWN_SHARDS:
        return Unavailable(
            "shards-outgrown", f"Discord wants the bot sharded anew (close code {code}). Start it again."
        )
    return Refusal("connection-refused", f"Discord turned the connection down (close code {code}). Upgrade Wanderbot.")


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> Unavailable:
    """This too may mend by itself: a machine with no clock of its own starts on the wrong date."""
    reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
    remedy = (
        "Python from python.org comes with no certificates: run Install Certificates.command, in its folder "
        "under Applications."
        if sys.platform == "darwin"
        else "Install this system’s certificates (on Linux, the ca-certificates package)."
    )
    return Unavailable(
        "certificate-untrusted",
        f"Discord’s certificate could not be verified ({reason}). {remedy} "
        "A wrong date on this machine, or a proxy that opens its traffic, has the same effect.",
    )
