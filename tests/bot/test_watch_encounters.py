"""What a watch does about the encounters that it brings: pings, reminders, lapses and pausing itself."""

import discord

from rules.encounter.state import Stage
from tests.support.club import DAY, HOUR, labels, text
from tests.support.running import TINKER, direct_messages, load, pings


async def hit(club, **options):
    club.dice(91, then=3)
    await club.do("watch start", interval="1h", **options)
    await club.wait(HOUR + 5)


def calls_for_the_referee(club):
    return [post for post in club.posts() if club.referee.mention in post.content]


async def test_a_hit_is_a_silent_card_and_one_ping_in_plain_words_to_the_role_alone(club):
    await hit(club, ping=club.party)
    [ping] = pings(club)
    assert ping.content == f"{club.party.mention} Something is near…"
    assert ping.flags.value == 0
    assert club.sent()[-1]["allowed_mentions"] == {"parse": [], "roles": [club.party.id]}
    assert club.card.flags.silent
    assert "<@&" not in text(club.card)
    await club.restart(downtime=HOUR)
    assert len(pings(club)) == len(club.cards()) == 1


async def test_with_no_role_the_card_itself_notifies(club):
    await hit(club)
    assert not club.card.flags.silent
    assert club.posts()[-1].id == club.card.id


async def test_nobody_pings_a_role_through_the_bot_that_they_could_not_ping(club):
    admins = club.guild.create_role("Admins")
    await club.env.settle()
    no_mass_pings = club.env.backend.get_role(club.guild.id, club.guild.id).permissions
    no_mass_pings &= ~discord.Permissions(mention_everyone=True).value
    club.env.backend.edit_role(club.guild.id, club.guild.id, {"permissions": no_mass_pings})
    assert club.refused(await club.do("watch start", ping=admins)) == "you-cannot-ping"
    assert club.refused(await club.do("watch start", ping=club.guild.default_role)) == "ping-everyone"
    assert not club.game().watch

    await club.do("watch start", interval="1h", ping=club.party)
    club.env.backend.edit_role(club.guild.id, club.party.id, {"mentionable": False})
    club.dice(91)
    await club.wait(HOUR + 5)
    assert club.cards()
    assert not pings(club)
    assert "pings nobody" in text(await club.do("watch start", pace="turns"))


async def test_absent_players_are_rolled_for_the_referee_is_reminded_once_and_it_lapses(club):
    await hit(club, ping=club.party)
    await club.wait(DAY - 10)
    assert "Roll surprise" in labels(club.card)
    await club.wait(10)
    assert club.game().encounter.meeting.sighting
    assert club.sent()[-1]["allowed_mentions"] == {"parse": [], "users": [club.referee.id]}

    await club.restart()
    club.dice(then=1)
    await club.wait(2 * DAY + HOUR)
    [reminder] = club.saying("is holding the watch")
    assert reminder.content.startswith(club.referee.mention)
    assert reminder.flags.value == 0
    assert len(club.saying("so it lapses")) == 1
    assert "It lapses, which counts as a parting of ways." in text(club.card)
    assert labels(club.card) == ["Next turn", "Referee"]
    assert club.game().watch.checks == 2


async def test_the_party_is_pinged_once_when_surprise_has_been_rolled_for_it_and_the_lapse_stays_put(club):
    await hit(club, ping=club.party)
    await club.wait(DAY + 10)
    [_, ping] = pings(club)
    assert ping.content == f"{club.party.mention} Surprise has been rolled for the absent. It is the party’s move."
    club.dice(then=1)
    await club.wait(2 * DAY)
    assert not club.game().playing
    assert len(pings(club)) == 2


async def test_the_party_is_not_pinged_for_a_move_that_is_the_referees(club):
    await club.paste(TINKER)
    await club.do("place set", name="Crypt", table="Mine")
    await club.do("scene", place="Crypt")
    await hit(club, ping=club.party)
    await club.wait(DAY + 10)
    assert "Reveal" in labels(club.card)
    assert len(pings(club)) == 1
    assert len(club.saying(club.referee.mention)) - len(club.saying("is now the referee")) == 1


async def test_a_watch_that_leaves_the_clock_alone_does_not_name_the_hour(club):
    await club.do("scene", environment="forest")
    await hit(club)
    assert "Day 1" not in text(club.card)


async def test_with_no_watch_an_encounter_waits_for_the_next_game_night(club):
    await club.meet("an ogre")
    await club.wait(30 * DAY)
    assert "Fight" in labels(club.card)


async def test_the_referee_is_told_at_once_and_in_private_of_a_row_that_waits(club):
    await club.paste(TINKER)
    await club.do("place set", name="Crypt", table="Mine")
    await club.do("scene", place="Crypt")
    await hit(club, ping=club.party)
    [told] = direct_messages(club)
    assert club.channel.mention in told.content
    assert not calls_for_the_referee(club)
    assert not club.saying("vampire")


async def test_a_referee_who_takes_no_direct_messages_is_told_in_the_channel(club):
    await club.paste(TINKER)
    await club.do("place set", name="Crypt", table="Mine")
    await club.do("scene", place="Crypt")
    club.env.inject_error("POST", f"/channels/{club.referee.user.dm_channel.id}/messages", status=403, code=50007)
    await hit(club)
    assert len(calls_for_the_referee(club)) == 1


async def test_the_referee_is_called_once_when_the_players_reach_a_fight(club):
    await club.paste("d2 | Encounter\n1-2 | 3 orcs")
    await club.do("place set", name="Crypt", table="Mine")
    await club.do("scene", place="Crypt")
    await hit(club)
    await club.press("Roll surprise")
    assert not calls_for_the_referee(club)
    assert not direct_messages(club)
    await club.press("Fight")
    assert club.game().encounter.meeting.stage is Stage.FIGHT
    await club.wait(HOUR)
    [call] = calls_for_the_referee(club)
    assert call.flags.value == 0


async def test_after_two_encounters_lapse_untouched_it_pauses_until_anyone_wakes_it(club):
    await club.do("settings channel", encounter=100, chaos=0, lapse="1h")
    load(club)
    await club.do("watch start", interval="2h", ping=club.party)
    await club.wait(7 * DAY)
    assert len(pings(club)) == 2
    [dozed] = [post for post in club.posts() if labels(post) == ["Wake the watch"]]
    await club.do("game")
    await club.tobin.click(club.tracker, label="Wake the watch")
    assert "Wake the watch" not in labels(club.tracker)
    assert club.refused(await club.mira.click(dozed, label="Wake the watch")) == "not-dozing"
    await club.wait(2 * HOUR - 5)
    assert len(pings(club)) == 2
    await club.wait(DAY)
    assert len(pings(club)) == 4

    await club.mira.click(club.saying("Anyone can wake it")[-1], label="Wake the watch")
    assert not club.game().watch.paused


async def test_an_encounter_that_anyone_touched_starts_the_count_again(club):
    await club.do("settings channel", encounter=100, chaos=0, lapse="1h")
    load(club)
    await club.do("watch start", interval="2h", ping=club.party)
    await club.wait(4 * HOUR + 5)
    await club.press("Roll surprise")
    await club.wait(DAY)
    assert len(pings(club)) == 4


async def test_a_watch_that_the_referee_paused_is_not_for_anyone_to_wake(club):
    await club.do("settings channel", encounter=100, chaos=0, lapse="1h")
    await club.do("watch start", interval="2h")
    await club.wait(DAY)
    await club.do("watch pause")
    [dozed] = club.saying("Anyone can wake it")
    assert club.refused(await club.mira.click(dozed, label="Wake the watch")) == "not-dozing"
