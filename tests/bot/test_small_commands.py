"""`/party`, `/roll` and `/help`."""

from tests.support.club import labels, private, text


async def test_players_manage_their_own_characters_and_the_referee_all(club):
    assert "no roster" in private(await club.do("party show"))
    await club.do("party join", by=club.mira, name="Aud", move=120)
    await club.do("party join", name="Mule", move=60, player=club.tobin)
    assert "now holds rope and a lamp" in text(await club.do("party hold", by=club.mira, items="rope and a lamp"))
    assert "another player’s" in private(await club.do("party join", by=club.tobin, name="aud"))
    assert "referee" in private(await club.do("party leave", by=club.tobin, character="Aud"))
    assert [one["name"] for one in await club.tobin.autocomplete(club.channel, "party hold", "character", "")] == [
        "Mule"
    ]
    assert "moves 60 feet" in text(await club.do("party show"))
    await club.do("party leave", character="mule")
    assert "moves 120 feet" in text(await club.do("party show"))
    await club.do("party join", by=club.mira, name="Bo")
    assert club.refused(await club.do("party leave", by=club.mira)) == "which-character"


async def test_roll_shows_each_die(club):
    await club.do("referee add")
    club.dice(3, 1, 6, 2, 5, 4)
    assert text(await club.do("roll", by=club.mira, dice="2D4 × 10 feet")) == "🎲 **40** feet\n-# 2d4 (3, 1) × 10"
    assert "4d6kh3 (6, 5, 4; dropped 2)" in private(await club.do("roll", dice="4d6kh3", secret=True))
    assert "200 dice" in private(await club.do("roll", dice="9999999d999999999"))
    log = await club.log()
    assert "Mira rolls 40 feet: 2d4 (3, 1) × 10." in log
    assert "4d6" not in log


async def test_help_fits_one_screen(club):
    result = await club.do("help", by=club.mira)
    assert "/encounter" in private(result)
    assert len(text(result).splitlines()) <= 15
    assert not labels(result)
