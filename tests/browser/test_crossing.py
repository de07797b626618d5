"""A fortnight's ride across four places, all brought in from one file."""

from rules.exploration.check import GAME_DAY

MARCHES = """# The Marches

## The King's Road
Check once a day; 1 on a d6

| d4 | Encounter |
|---|---|
| 1-2 | 1d4 merchants |
| 3 | A tax collector |
| 4 | 2d6 bandits |

## Fenmarch
Check every 12 hours; 1-2 on a d8

| d4 | Day | Night |
|---|---|---|
| 1-2 | 1d4 herons | A will-o'-the-wisp |
| 3-4 | 1d6 eel catchers | 2d4 bog lurkers |

## Blackwood
Check once a day; 1 on a d6

| d4 | Day | Night |
|---|---|---|
| 1-3 | 1d6 deer | 2d4 wolves |
| 4 | A bear | An owlbear |

## The Grey Peaks
Check once a day; 1-2 on a d6

| d4 | Encounter |
|---|---|
| 1-3 | 2d4 goats |
| 4 | A griffin |
"""


async def test_fourteen_days_take_three_typed_commands(club, sit_down, typed, tmp_path):
    file = tmp_path / "The Marches.md"
    file.write_text(MARCHES, encoding="utf-8")
    setting_out = club.game().clock.minutes

    async def ride_into(place, length):
        await table.click("Referee")
        await table.click("Move…")
        await table.submit({"To one of your places": place, "How does the party go?": "Mounted", "Tell the": True})
        await table.see("The party has moved")
        await table.click("Travel…")
        await table.submit({"For how long?": length})

    async with sit_down(club.referee, club.mira) as table:
        await table.slash("table import", file=file)
        await table.see("I read 6 tables")
        await table.click("Confirm and go there")
        await table.see("4 places")
        club.dice(then=4)
        await table.slash("travel", days=3)
        await table.see("All quiet for 3 days")

        hit_on_check(club, 4)
        await ride_into("Fenmarch", "4 days")
        assert "Camped in Fenmarch" in await table.see("Day 5, night")
        await table.view_as("Mira")
        await table.click("Roll surprise")
        await table.see("bog lurkers")
        await table.click("Flee")
        await table.see("The party spurs away")
        await table.view_as("Rhea")
        await table.click("Travel on")
        await table.see("Day 8")

        await ride_into("Blackwood", "4 days")
        await table.see("Day 12")
        await ride_into("The Grey Peaks", "3 days")
        assert "The Grey Peaks" in await table.see("Day 15")
        await table.slash("log")
        await table.see("only this game’s referees can read")

    assert typed == ["table import", "travel", "log"]
    assert club.game().clock.minutes - setting_out == 14 * GAME_DAY


def hit_on_check(club, number):
    """Only this one of Fenmarch's coming checks shows a 1. Other dice show 4."""
    faces = [4] * (number - 1) + [1]
    club.env.bot.games.die = lambda sides: faces.pop(0) if faces and sides == 8 else min(4, sides)
