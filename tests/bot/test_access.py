"""Who may do what."""

from bot.game.notices import Direct, Summons
from tests.support.club import private

REFEREES_COMMANDS = [
    *[(name, {}) for name in ("encounter", "check", "turn", "travel", "scene", "settings channel", "settings reset")],
    *[(f"watch {name}", {}) for name in ("start", "stop", "pause", "resume")],
    *[(f"table {name}", {}) for name in ("paste", "list", "use")],
    *[(f"table {name}", {"table": "Forest"}) for name in ("show", "roll", "share", "edit", "export", "delete")],
    ("table import", {"file": ("mine.txt", b"1 rats\n2 bats")}),
]


async def test_referees_commands_refuse_players_and_other_managers(club):
    await club.do("referee add")
    for outsider in (club.mira, club.member("Boss", club.managers)):
        for command, options in REFEREES_COMMANDS:
            assert club.referee.mention in private(await club.do(command, by=outsider, **options)), command


async def test_managers_commands_refuse_a_referee(club):
    await club.do("referee add", member=club.mira)
    for command in ("settings server", "referee role", "data export", "data delete"):
        assert "Manage Server" in private(await club.do(command, by=club.mira))
    assert "Manage Server" in private(await club.do("table use", by=club.mira, table="Forest", scope="server"))


async def test_the_referee_role_may_take_up_a_free_channel(club):
    assert club.refused(await club.do("check", by=club.mira)) == "no-referee"
    assert club.refused(await club.do("referee add", by=club.mira)) == "no-referee"
    await club.do("referee role", role=club.party)
    await club.do("scene", by=club.mira)
    assert club.saying(f"{club.mira.mention} is now the referee")
    assert club.mira.mention in private(await club.do("scene", by=club.tobin))


async def test_appointing_another_in_a_free_channel_does_not_lock_the_appointer_out(club):
    await club.do("referee add", member=club.mira)
    assert club.game().referees == [club.referee.id, club.mira.id]


async def test_a_holder_of_the_role_can_get_back_in_unless_everyone_holds_it(club):
    await club.do("referee add")
    await club.do("referee role", role=club.party)
    assert not (await club.do("referee add", by=club.mira)).ephemeral
    assert club.mira.id in club.game().referees
    await club.do("referee role", role=club.guild.default_role)
    assert club.refused(await club.do("referee add", by=club.tobin)) == "not-referee"


async def test_a_role_can_referee_every_game_until_that_is_taken_back(club):
    await club.do("encounter", creature="a vampire")
    assert club.refused(await club.do("referee role", every_game=True)) == "role-needed"
    assert not (await club.do("referee role", role=club.party, every_game=True)).ephemeral
    assert "vampire" in private(await club.press("Referee"))
    assert "vampire" in await club.log(by=club.mira)
    await club.do("referee role", role=club.party)
    assert club.refused(await club.press("Referee")) == "not-referee"


async def test_a_new_thread_starts_from_its_channels_place_settings_and_referees(club):
    await club.paste("1 an ogre\n2 an ogre")
    await club.do("referee add", member=club.mira)
    await club.do("scene", environment="swamp")
    await club.do("table use", table="Mine")
    await club.do("settings channel", variant="B/X")
    thread = await club.thread()
    assert club.refused(await club.do("encounter", by=club.tobin, where=thread)) == "not-referee"
    await club.do("encounter", by=club.mira, where=thread)
    await club.do("scene", environment="town")
    game = club.game(thread)
    assert (game.scene.terrain, game.overrides, game.referees) == ("swamp", {"variant": "bx"}, club.game().referees)
    assert game.encounter.group.name == "an ogre"
    assert not club.game().encounter


async def test_a_manager_who_appoints_themselves_is_announced(club):
    await club.do("encounter", creature="a vampire")
    boss = club.member("Boss", club.managers)
    assert "vampire" not in private(await club.press("Referee", by=boss))
    await club.do("referee add", by=boss)
    assert club.saying(f"{boss.mention} is now a referee")
    assert "vampire" in private(await club.press("Referee", by=boss))


async def test_a_removed_referee_loses_the_panel_and_the_log_they_had_open(club):
    await club.do("encounter", creature="a vampire")
    panel, log = (await club.panel()).response, (await club.do("log")).response
    await club.do("referee add", member=club.mira)
    await club.do("referee remove", by=club.mira, member=club.referee)
    assert club.mira.mention in private(await club.referee.click(panel, label="Reroll"))
    assert b"vampire" not in await club.download(await club.referee.click(log, label="Export"))


async def test_a_game_has_at_most_ten_referees(club):
    for number in range(9):
        await club.do("referee add", member=club.member(f"Helper {number}"))
    assert club.refused(await club.do("referee add", member=club.mira)) == "too-many-referees"
    assert len(club.game().referees) == 10


async def test_referees_are_added_once_and_only_referees_are_removed(club):
    await club.do("referee add")
    assert club.refused(await club.do("referee add")) == "already-referee"
    assert club.refused(await club.do("referee remove", member=club.mira)) == "not-a-referee"
    assert club.game().referees == [club.referee.id]


async def test_a_forum_post_starts_from_the_servers_settings_and_referees(club):
    await club.do("settings server", variant="B/X")
    await club.do("referee role", role=club.party, every_game=True)
    forum = club.guild.create_forum_channel("quests")
    club.env.backend.create_thread(forum.id, "The lost mine", club.tobin.id)
    post = forum.threads[-1]
    await club.do("encounter", by=club.mira, where=post)
    tx = club.env.bot.games.read(post.id, club.guild.id)
    assert tx.game.playing and tx.settings.variant == "bx"


async def test_a_held_back_direct_message_is_dropped_with_its_reason(club):
    await club.do("referee add", member=club.mira)
    await club.do("settings channel", quiet_hours="00:00-23:59", time_zone="UTC")
    await club.do("encounter", creature="ogre")
    async with club.env.bot.games.edit(club.channel.id, club.guild.id) as tx:
        for referee in tx.game.referees:
            tx.post(Direct(referee, Summons()))

    def owed():
        return [post.notice.player for post in club.game().outbox if isinstance(post.notice, Direct)]

    await club.do("referee remove", member=club.mira)
    assert owed() == [club.referee.id]
    await club.end()
    assert owed() == []
