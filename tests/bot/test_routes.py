"""Every button has an answer, even one that this version never made."""

import pytest

from bot.cards import routes
from bot.cards.layout import Button, card
from rules.encounter.events import Action
from tests.support.club import labels, private, text


async def post(club, custom_id):
    with club.env.time_context():
        channel = club.env.bot.get_channel(club.channel.id)
        await channel.send(view=card("Old words", [Button("Old", custom_id, 1)]))
    return club.posts()[-1]


async def test_every_route_has_a_handler(club):
    assert set(club.env.bot.handlers) == set(routes.Route.__subclasses__())


def test_a_route_is_read_back_from_its_id():
    for route in (routes.Press(12, 3, Action.FLEE), routes.OpenSheet(12), routes.OpenSheet(12, morale=True)):
        assert routes.parse(str(route)) == route


@pytest.mark.parametrize("custom_id", ["", "rest:3", "card:1:2", "card:1:x:flee", "card:1:2:dance", "panel:1:2:3:undo"])
def test_any_other_id_is_no_route(custom_id):
    assert routes.parse(custom_id) is None


async def test_an_unknown_verb_or_a_retired_route_changes_nothing_and_loses_its_button(club):
    await club.meet("an ogre")
    encounter = club.game().encounter
    for custom_id in (f"panel:{encounter.id}:{encounter.group.id}:dance", "rest:3"):
        assert club.refused(await club.referee.click(await post(club, custom_id), label="Old")) == "retired"
        assert (text(club.posts()[-1]), labels(club.posts()[-1])) == ("Old words", [])
    assert club.game().encounter == encounter


async def test_a_panel_and_a_card_whose_encounter_has_gone_lose_their_buttons(club):
    await club.meet("an ogre")
    panel = (await club.end()).response
    await club.do("encounter", creature="a vampire")
    assert club.refused(await club.referee.click(panel, label="Undo")) == "encounter-over"
    assert not labels(panel)
    assert club.refused(await club.referee.click(club.cards()[0], label="Referee")) == "encounter-over"
    assert len(club.cards()) == 1


async def test_help_leads_with_two_clickable_commands(club):
    lines = private(await club.do("help", by=club.mira)).splitlines()
    ids = club.env.bot.services.command_ids
    assert lines[1].startswith(f"</encounter:{ids['encounter']}>")
    assert lines[2].startswith(f"</game:{ids['game']}>")
