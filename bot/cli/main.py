"""The `wanderbot` command. Each subcommand imports only what it needs, so that the small ones start quickly."""

import argparse
import sqlite3
import sys
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from rules.refusal import Refusal

NEEDS_A_HUMAN = 78
"""The exit code for a wrong token, setting or database. The systemd unit does not restart after it."""


def main() -> int:
    args = _parser().parse_args()
    if isinstance(sys.stdout, TextIOWrapper):
        # Redirected output on Windows is not Unicode.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(args.do(args) or 0)
    except BrokenPipeError:
        return 0
    except (Refusal, OSError, sqlite3.Error) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wanderbot", description="Random encounters for tabletop games, on Discord.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the bot on Discord").set_defaults(do=_run)

    demo = commands.add_parser("demo", help="play on a simulated Discord in your browser, with no token")
    demo.add_argument("--seed", type=int, help="make the dice repeatable")
    demo.add_argument("--port", type=int, help="the local port to serve on")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(do=_demo)

    check = commands.add_parser("check", help="pre-roll percentile checks")
    check.add_argument("--encounter", type=int, default=10, metavar="N", help="encounter %% (default 10)")
    check.add_argument("--chaos", type=int, metavar="N", help="chaos %% (default 2, or the encounter %% if lower)")
    check.add_argument("--environment", default="dungeon", metavar="E", help="such as forest (default dungeon)")
    check.add_argument("--level", type=int, default=1, metavar="N", help="the dungeon level (default 1)")
    check.add_argument("--times", type=int, default=1, metavar="N", help="how many checks (default 1)")
    check.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    check.add_argument("--json", action="store_true", help="print a line of JSON for each check")
    check.set_defaults(do=_check)

    table = commands.add_parser("table", help="work with table files").add_subparsers(required=True, metavar="COMMAND")
    table_check = table.add_parser("check", help="show how a file would import")
    table_check.add_argument("file", type=Path)
    table_check.add_argument("--json", action="store_true", help="print JSON")
    table_check.set_defaults(do=_table_check)

    commands.add_parser("doctor", help="check the token, the application, the database and the tables").set_defaults(
        do=_doctor
    )
    backup = commands.add_parser("backup", help="copy the database, safely while the bot runs")
    backup.add_argument("file", type=Path)
    backup.set_defaults(do=_backup)
    restore = commands.add_parser("restore", help="go back to a backup, setting the present database aside")
    restore.add_argument("file", type=Path)
    restore.set_defaults(do=_restore)
    return parser


def _run(args: argparse.Namespace) -> int:
    import asyncio

    from bot.cli.run import run
    from bot.store.files import Unavailable

    try:
        asyncio.run(run())
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1 if isinstance(refusal, Unavailable) else NEEDS_A_HUMAN
    return 0


def _demo(args: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal(
            "demo-not-installed",
            "The demo needs SimCord. In a checkout run make demo; otherwise reinstall with the [demo] extra.",
        )
    import asyncio

    from bot.cli.demo import demo

    asyncio.run(demo(seed=args.seed, port=args.port, open_browser=not args.no_browser))


def _check(args: argparse.Namespace) -> None:
    from bot.cli.preroll import pre_roll

    for line in pre_roll(
        environment=args.environment,
        level=args.level,
        encounter=args.encounter,
        chaos=args.chaos,
        times=args.times,
        seed=args.seed,
        as_json=args.json,
    ):
        print(line)


def _table_check(args: argparse.Namespace) -> None:
    from bot.cli.table_check import report
    from tables.builtin import built_in
    from tables.importing.limits import MAX_FILE_BYTES
    from tables.importing.pipeline import read

    with args.file.open("rb") as file:
        reading = read(file.read(MAX_FILE_BYTES + 1), args.file.name, built_in().tables)
    print(report(reading, args.json))


def _doctor(args: argparse.Namespace) -> int:
    import asyncio

    from bot.cli.doctor import doctor

    return 0 if asyncio.run(doctor()) else 1


def _backup(args: argparse.Namespace) -> None:
    from bot.cli.config import database_path
    from bot.store.maintenance import back_up

    back_up(database_path(), args.file)
    print(f"Backed up to {args.file}")


def _restore(args: argparse.Namespace) -> None:
    from bot.cli.config import database_path
    from bot.store.restore import restore

    path = database_path()
    set_aside = restore(path, args.file)
    print(f"Restored {args.file} to {path}")
    if set_aside:
        print(f"What was there is now in {set_aside}. Delete that folder once you are sure.")
