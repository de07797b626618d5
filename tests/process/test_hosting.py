"""`wanderbot doctor`, `backup` and `restore`."""

import multiprocessing
import os
import shutil
import sqlite3
import ssl
import stat
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot.cli.doctor import doctor
from bot.store.files import beside, lock
from bot.store.maintenance import back_up
from bot.store.restore import restore
from rules.refusal import Refusal
from tests.support.loopback import TOKEN

FORMAT_1 = Path(__file__).parents[1] / "bot" / "released" / "format-1.sqlite"
KILLED = 137


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def make(path, mark):
    """A database that can be told from the others."""
    path.parent.mkdir(exist_ok=True)
    shutil.copyfile(FORMAT_1, path)
    execute(path, f"REPLACE INTO facts VALUES ('mark', '{mark}')")
    return path


def make_as_if_killed(path, mark):
    """Its mark is only in its -wal file."""
    running = make(path.parent / "running.db", "stale")
    with closing(sqlite3.connect(running)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; REPLACE INTO facts VALUES ('mark', '{mark}')")
        for suffix in ("", "-wal", "-shm"):
            shutil.copyfile(beside(running, suffix), beside(path, suffix))
    running.unlink()
    return path


def mark_of(path):
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
    return execute(path, "SELECT value FROM facts WHERE name = 'mark'")[0][0]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}


def overwrite_pages(path):
    with path.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 4 * 4096)


@pytest.fixture
def live(tmp_path):
    return make_as_if_killed(tmp_path / "data" / "wanderbot.db", "present")


@pytest.fixture
def backup(tmp_path):
    return make(tmp_path / "backups" / "saved.db", "saved")


def test_restore_sets_everything_aside_and_no_leftover_wal_is_replayed(live, backup):
    before, saved = contents(live.parent), contents(backup.parent)
    set_aside = restore(live, backup)
    assert contents(set_aside) == before and len(before) == 3
    assert contents(backup.parent) == saved
    assert mark_of(live) == "saved"
    assert mark_of(set_aside / live.name) == "present"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (live, set_aside)] == [0o600, 0o700]


def test_an_older_files_wal_beside_a_backup_is_not_replayed(live, backup, tmp_path):
    older = make_as_if_killed(tmp_path / "older" / backup.name, "older")
    older.unlink()
    with pytest.raises(Refusal, match="-wal already exists"):
        back_up(backup, older)
    back_up(backup, tmp_path / "new.db")
    (tmp_path / "new.db").rename(older)
    restore(live, older)
    assert mark_of(live) == mark_of(backup)


def test_a_restore_can_be_undone_and_overwrites_no_earlier_one(live, backup):
    first = restore(live, backup)
    # This "backup" has a -wal file of its own, which holds its mark.
    second = restore(live, first / live.name)
    assert [mark_of(folder / live.name) for folder in (live.parent, first, second)] == ["present", "present", "saved"]


def test_restore_on_a_new_machine(tmp_path, backup):
    path = tmp_path / "not" / "yet" / "wanderbot.db"
    assert restore(path, backup) is None
    assert mark_of(path) == "saved"


@pytest.mark.parametrize("ruin", [overwrite_pages, lambda path: path.write_text("Rubbish\n" * 999), Path.unlink])
def test_restore_replaces_a_ruined_database(live, backup, ruin):
    ruin(live)
    before = contents(live.parent)
    assert contents(restore(live, backup)) == before
    assert mark_of(live) == "saved"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (Path.unlink, "no file"),
        (lambda path: path.write_bytes(b""), "not a Wanderbot database"),
        (lambda path: path.write_text("Campaign notes\n" * 100), "is no database"),
        (lambda path: os.truncate(path, path.stat().st_size - 4096), "damaged"),
        (overwrite_pages, "damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a Wanderbot database"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer"),
    ],
    ids=["missing", "empty", "text", "cut short", "overwritten", "foreign", "newer"],
)
def test_a_bad_backup_changes_nothing(live, backup, spoil, said):
    spoil(backup)
    before = contents(live.parent)
    with pytest.raises(Refusal, match=said) as refusal:
        restore(live, backup)
    assert str(backup) in str(refusal.value)
    assert contents(live.parent) == before


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_the_live_database_is_no_backup_under_any_name(live, tmp_path, link):
    link(tmp_path / "saved.db", live)
    before = contents(live.parent)
    with pytest.raises(Refusal) as refusal:
        restore(live, tmp_path / "saved.db")
    assert refusal.value.code == "not-a-backup"
    assert contents(live.parent) == before


def test_another_bots_running_database_is_no_backup(live, backup):
    with lock(live), pytest.raises(Refusal) as refusal:
        restore(backup, live)
    assert refusal.value.code == "already-running"
    assert mark_of(backup) == "saved"


async def test_restore_waits_for_any_other_program_to_let_go(rig, live, backup):
    _, tool = await rig(database=live)
    with closing(sqlite3.connect(live)) as other:
        other.execute("SELECT * FROM facts").fetchall()
        assert await tool.run("restore", backup) == 1
    assert "no other program holds it" in tool.output
    assert mark_of(live) == "present"


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can give a file away")
def test_a_restore_by_root_leaves_the_database_to_its_owner(live, backup):
    os.chown(live, 10001, 10001)
    restore(live, backup)
    assert live.stat().st_uid == 10001


def restore_until(step, path, backup):
    """Die, with no tidying up, just before that many things have been done to files."""
    steps = count()

    def hook(event, _):
        if event.startswith(("open", "os.", "sqlite3.")) and next(steps) == step:
            os._exit(KILLED)

    sys.addaudithook(hook)
    restore(path, backup)


@pytest.mark.skipif(sys.platform != "linux", reason="It forks")
def test_a_restore_killed_at_any_step_leaves_one_whole_database(live, backup, tmp_path):
    found = []
    for step in count():
        path = shutil.copytree(live.parent, tmp_path / f"killed-{step}") / live.name
        child = multiprocessing.get_context("fork").Process(target=restore_until, args=(step, path, backup))
        child.start()
        child.join()
        set_aside = [mark_of(folder / live.name) for folder in path.parent.glob("before-restore-*")]
        found.append((mark_of(path), *set_aside))
        if child.exitcode != KILLED:
            break
        restore(path, backup)
        assert mark_of(path) == "saved"
    assert child.exitcode == 0
    assert list(dict.fromkeys(found)) == [("present",), ("present", "present"), ("saved", "present")]


def test_a_backup_is_one_private_file_with_the_latest_changes(live, tmp_path):
    target = tmp_path / "saved.db"
    back_up(live, target)
    assert (mark_of(target), stat.S_IMODE(target.stat().st_mode)) == ("present", 0o600)
    assert execute(target, "PRAGMA journal_mode") == [("delete",)]


async def test_restore_is_refused_until_the_bot_stops(rig, backup):
    discord, bot = await rig()
    _, tool = await rig(discord)
    await bot.start()
    await discord.until(lambda: "Ready in" in bot.output)
    assert await tool.run("restore", backup) == 1
    assert "already running" in tool.output
    await bot.kill()
    assert await tool.run("restore", backup) == 0
    assert "before-restore-" in tool.output
    await bot.start()
    assert await bot.stop() == 0
    assert mark_of(bot.database) == "saved"


@pytest.fixture
async def examine(rig, tmp_path, monkeypatch, capsys):
    """Runs `doctor` here, and gives what failed and all that it printed."""
    discord, _ = await rig()
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def run(database=tmp_path / "new" / "wanderbot.db", **application):
        monkeypatch.setenv("WANDERBOT_DATABASE", str(database))
        discord.application |= application
        well, output = await doctor(), capsys.readouterr().out
        failed = [line.split()[1].rstrip(":") for line in output.splitlines() if line.startswith("FAILED")]
        assert well == (not failed)
        assert discord.connections == 0
        return failed, output

    return run


async def test_doctor_reads_a_format_1_file_without_upgrading_it(rig, backup):
    _, tool = await rig(database=backup)
    before = backup.read_bytes()
    assert await tool.run("doctor") == 0
    assert "format 1" in tool.output and "oauth2/authorize?client_id=" in tool.output
    assert backup.read_bytes() == before


async def test_doctor_makes_nothing_before_the_first_run(examine, tmp_path):
    failed, output = await examine()
    assert not failed and "will be made" in output
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("which", [Path, lambda path: path.parent, lambda path: beside(path, "-wal")])
async def test_doctor_fails_what_cannot_be_written_even_as_root(examine, live, which):
    place = which(live)
    place.chmod(0o555)
    failed, output = await examine(live)
    place.chmod(0o700)
    assert failed == ["database"] and f"{place} cannot be written" in output


@pytest.mark.parametrize("which", [lambda path: path.parent, lambda path: path / "wanderbot.db"])
async def test_doctor_fails_a_path_that_cannot_be_a_file(examine, live, which):
    failed, output = await examine(which(live))
    assert failed == ["database"] and "Check WANDERBOT_DATABASE" in output


async def test_doctor_fails_a_damaged_file(examine, backup):
    overwrite_pages(backup)
    failed, output = await examine(backup)
    assert failed == ["database"] and "damaged" in output


async def test_doctor_names_a_damaged_game(examine, backup):
    [(game,)] = execute(backup, "SELECT min(id) FROM games")
    execute(backup, f"UPDATE games SET state = x'00' WHERE id = {game}")
    failed, output = await examine(backup)
    assert failed == ["database"] and str(game) in output


async def test_doctor_names_a_game_whose_time_zone_this_host_lacks(examine, backup):
    [(game,)] = execute(backup, "SELECT min(id) FROM games")
    changed = "json_set(CAST(state AS TEXT), '$.overrides.time_zone', 'Mars/Olympus')"
    execute(backup, f"UPDATE games SET state = CAST({changed} AS BLOB) WHERE id = {game}")
    failed, output = await examine(backup)
    assert failed == ["database"] and str(game) in output and "Mars/Olympus" in output


def scopes(*names):
    return {"scopes": list(names), "permissions": "0"}


def in_servers(*names):
    return {"integration_types_config": {"0": {"oauth2_install_params": scopes(*names)}}}


@pytest.mark.parametrize(
    ("application", "fails", "said"),
    [
        ({"bot_public": False, "integration_types_config": {"0": {}}}, False, "is private"),
        ({"bot_public": True, **in_servers("applications.commands", "bot")}, False, "is public"),
        ({"bot_public": True, **in_servers("applications.commands")}, True, "add the bot scope"),
        ({"install_params": scopes("applications.commands")}, True, "add the bot scope"),
        ({"install_params": scopes("applications.commands"), **in_servers("bot")}, False, "is private"),
        ({"custom_install_url": "https://example.org", **in_servers("applications.commands")}, False, "is private"),
        ({"integration_types_config": {"1": {}}}, True, "tick Guild Install"),
        ({"interactions_endpoint_url": "https://example.org"}, True, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, True, "Code Grant"),
    ],
)
async def test_doctor_checks_how_the_bot_is_installed(examine, application, fails, said):
    failed, output = await examine(**application)
    assert failed == ["application"] * fails and said in output


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl to make a certificate")
@pytest.mark.parametrize(("platform", "said"), [("darwin", "Install Certificates.command"), ("linux", "ca-certif")])
async def test_a_certificate_failure_names_its_cause(examine, self_signed, monkeypatch, platform, said):
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=self_signed)
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{server.port}/api/v10")
    monkeypatch.setattr(sys, "platform", platform)
    failed, output = await examine()
    await server.close()
    assert failed == ["token"] and "certificate could not be verified" in output and said in output


@pytest.fixture
def self_signed(tmp_path):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    return context
