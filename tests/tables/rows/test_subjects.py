"""Who a row brings, how many, and of what nature."""

import pytest

from rules.dice import parse
from tables.builtin import bestiary
from tables.importing.rows.reader import read_typed
from tests.tables.rows.kit import creature, read

MONSTERS = ("Orc", "Goblin", "Troll", "Wolf", "Ghoul", "Ogre", "Harpy", "Bear", "Zombie")
WEATHER = ("Rain", "Snow", "Hail", "Wind", "Sleet", "Frost", "Sunshine")


@pytest.mark.parametrize(
    ("text", "name", "number"),
    [
        ("2d4 goblins", "goblin", "2d4"),
        ("1d1 WOLVES", "wolf", "1d1"),
        ("An ogre.", "ogre", "1"),
        ("Three witches", "witch", "3"),
        ("Twenty-five pilgrims", "pilgrim", "25"),
        ("A dozen orcs", "orc", "12"),
        ("Half a dozen orcs", "orc", "6"),
        ("A pair of ogres", "ogre", "2"),
        ("3x Goblin", "goblin", "3"),
        ("Goblin x3", "goblin", "3"),
        ("Goblins (3)", "goblin", "3"),
        ("Goblins: 1d3", "goblin", "1d3"),
        ("Gnolls 2-5", "gnoll", "1d4+1"),
        ("Gnolls from room 9 (1d8)", "gnoll", "1d8"),
        ("Gnolls (1d8 + a chief)", "gnoll", "1d8"),
        ("Kobolds: 2-8 in 2 ranks", "kobold", "2d4"),
        ("Bats, 10-100 in a 20' cloud", "bat", "10d10"),
        ("Bugbear chief", "bugbear chief", "1"),
        ("Gelatinous cube, nearly invisible", "gelatinous cube", "1"),
        ("A swarm of mosquitoes", "swarm of mosquitoes", "1"),
        ("Wolf pack (1d3 wolves)", "wolf", "1d3"),
        ("Brigands - dice: 2d4 brigands want a toll", "brigand", "2d4"),
        ("encounter: 1d4: Grumbler (Blue)", "grumbler", "1d4"),
        ("[[/r 2d4]] kobolds mend a net", "kobold", "2d4"),
        ("1d4 2nd-level thieves", "thief", "1d4"),
        ("1d6 (3) kobolds", "kobold", "1d6"),
        ("Monster: Owlbear", "owlbear", "1"),
        ("An old woman gathering sticks", "old woman", "1"),
        ("K12 Candle Seller", "candle seller", "1"),
        ("Rat, Giant (1d3)", "giant rat", "1d3"),
        ("Men, Pirate (2d6)", "pirate", "2d6"),
        ("3 Bear, Brown eating berries", "brown bear", "3"),
        ("Pallid one (1d3)", "pallid one", "1d3"),
        ("(1d3) Wick-trimmer(s) at work", "wick-trimmer", "1d3"),
        ("(1d3) Witch(es)", "witch", "1d3"),
        ("Sailors, drunk and merry (1d3)", "sailor", "1d3"),
        ("Goblins wading ashore, singing. Badly. 1d3 appearing.", "goblin", "1d3"),
        ("1 orc Hand of Doom", "orc hand", "1"),
        ("Merchant barge, laden", "merchant barge", "1"),
        ("Merchant barge (1d3 merchants)", "merchant", "1d3"),
        ("A mule train of 1d3 miners", "miner", "1d3"),
        ("At noon, the party is joined by a pedlar", "pedlar", "1"),
        ("A goblin tied to a post", "goblin", "1"),
        ("A miner trapped in a shaft", "miner", "1"),
        ("Ogres have made a camp here (1d3)", "ogre", "1d3"),
        ("1d3 goblin scouts asleep by a fire", "goblin scout", "1d3"),
        ("1d3 goblins riding pigs", "goblin", "1d3"),
        ("1d3 deer graze here", "deer", "1d3"),
        ("1d3 molefolk guard a bridge", "molefolk", "1d3"),
        ("1d3 giant flying squirrels", "giant flying squirrel", "1d3"),
        ("1d3 gnolls with 1d4 hyenas", "gnoll", "1d3"),
        ("1d3 gold dragons", "gold dragon", "1d3"),
        ("1d3 Wölfe", "wölfe", "1d3"),
        ("A hag with her 2 boars", "hag", "1"),
        ("An ogre with 1d4 sacks", "ogre", "1"),
        ("A lone wolf tracks a hare", "wolf", "1"),
        ("Ogre demands a toll", "ogre", "1"),
        ("A raft carrying 3 goblins", "goblin", "3"),
        ("A camp of 1d3 snarks", "snark", "1d3"),
        ("A file of geese and a troop of 6 baboons march by", "baboon", "6"),
        ("The party is stopped on the road by a tax collector", "tax collector", "1"),
        ("As you ford the stream, a heron takes off", "heron", "1"),
        ("Toll bridge: a troll wants paying", "troll", "1"),
        ("Quibbet: a huge lizard that spits", "quibbet", "1"),
        ("encounter: 1d8: Star Lancer swims by", "star lancer", "1d8"),
        ("encounter: 1: Brass Comet", "brass comet", "1"),
        ("encounter: 2: Keeper of the Keys", "keeper of the keys", "2"),
        ("1d4 Brass Comets drifting by", "brass comet", "1d4"),
        ("Roll 1d8 Tribal(s) from the hills", "tribal", "1d8"),
        ("Resolve: {1-3? Roll 1d3 Ogres |4-6? Trolls}", "ogre", "1d3"),
        ("CR 1: 1d3 goblins", "goblin", "1d3"),
        ("Undead: Skeletons (1d3)", "skeleton", "1d3"),
        ("Goblins = 1d3", "goblin", "1d3"),
        ("Goblins (No. Enc. 1d3)", "goblin", "1d3"),
        ("A few (1d3) goblins", "goblin", "1d3"),
        ("Up to 6 goblins", "goblin", "6"),
        ("You hear howling. Soon after, 1d3 wolves attack.", "wolf", "1d3"),
        ("Fighter 5", "fighter", "1"),
        ("Merchant w/ 1d4 guards", "merchant", "1"),
        ("Pots and Pans Merchant", "merchant", "1"),
        ("1 wasp swarm", "wasp swarm", "1"),
        ("1d3 swarms of rats", "swarm of rats", "1d3"),
        ("1d3 Quiet Folk", "quiet folk", "1d3"),
        ("1 Zorblos", "zorblos", "1"),
        ("Oh no there's a dragon!", "dragon", "1"),
        ("You walk up on a druid", "druid", "1"),
        ("A Friend in Need - A knight lies by the road", "knight", "1"),
        ("A seven foot tall ape", "ape", "1"),
        ("A thorny vine strangles a deer", "thorny vine", "1"),
        ("1d4 Dealers in Hours haggling", "dealer in hours", "1d4"),
    ],
)
def test_name_and_number(text, name, number):
    found = creature(text)
    assert (found.name, found.number) == (name, number)


@pytest.mark.parametrize("text", ["Wolves", "wolf", "Wolf pack", "Hungry wolves", "Some wolves at a kill"])
def test_with_no_count_the_bestiary_gives_the_number(text):
    assert creature(text).number == bestiary().find("wolf").number


@pytest.mark.parametrize(
    ("text", "words"),
    [("Patrol (2d6)", "7 patrol members"), ("2d4 patrols", "7 patrols"), ("2d4 rat swarms", "7 rat swarms")],
)
def test_what_the_number_counts(text, words):
    assert creature(text).counted(7) == words


@pytest.mark.parametrize("text", ["Snarks", "Ocelots", "A herd of gnus", "A flight of dragons", "Merchant caravan"])
def test_a_plural_is_never_one(text):
    assert parse(creature(text).number).bounds()[0] > 1


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("1d6 goblin scouts", "goblin"),
        ("Skeleton warriors", "skeleton"),
        ("Bandit chief", "bandit"),
        ("1d3 wolf cubs", "wolf"),
        ("Giant cave spider", "giant spider"),
        ("Pirate skiff approaches", "pirate"),
        ("A young green dragon", ""),
        ("Wolf riders", ""),
        ("Troll hunter", "hunter"),
    ],
)
def test_the_bestiary_entry_that_it_plays_as(text, like):
    assert read(text).like == like


@pytest.mark.parametrize(
    ("text", "intelligence", "temper"),
    [
        ("Owlbear", "semi-intelligent", "dangerous"),
        ("Ochre jelly", "non-intelligent", "dangerous"),
        ("2d6 earwigs", "non-intelligent", "dangerous"),
        ("1d4 bloodbeetles", "non-intelligent", "dangerous"),
        ("Animated broom", "non-intelligent", "dangerous"),
        ("3 gazelles", "semi-intelligent", "peaceful"),
        ("3 rabid gazelles", "semi-intelligent", "dangerous"),
        ("3 gazelles attack", "semi-intelligent", "dangerous"),
        ("3 gazelles that attack if cornered", "semi-intelligent", "peaceful"),
        ("Giant squirrel", "semi-intelligent", "dangerous"),
        ("A talking gazelle", "intelligent", "peaceful"),
        ("A magistrate", "intelligent", "civil"),
        ("2 weavers", "intelligent", "peaceful"),
        ("A bandit captain", "intelligent", "dangerous"),
        ("1d6 muggers", "intelligent", "dangerous"),
        ("A friendly ogre", "intelligent", "peaceful"),
        ("1d6 snarks", "intelligent", "dangerous"),
        ("1d6 snarks basking on a rock", "semi-intelligent", "dangerous"),
        ("Snark pack", "semi-intelligent", "dangerous"),
        ("Zorbosaur", "semi-intelligent", "dangerous"),
        ("1d4 zorbwolves", "semi-intelligent", "dangerous"),
    ],
)
def test_nature(text, intelligence, temper):
    found = creature(text)
    assert (found.intelligence, found.temper) == (intelligence, temper)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Sir Kay", "Sir Kay"),
        ("Mr. Wick the goblin", "Mr. Wick the goblin"),
        ("Urzog the Hungry, troll chief", "Urzog the Hungry"),
        ("Lady Morwen, a vampire", "Lady Morwen"),
        ("The Green Knight", "the Green Knight"),
        ("The vampire Orlok", "Orlok"),
        ("Hilda von Krumm", "Hilda von Krumm"),
        ("The Terror of Zorbmoor", "the Terror of Zorbmoor"),
        ("Mad King John", "Mad King John"),
        ("Skarnuth (unique)", "Skarnuth"),
    ],
)
def test_a_named_individual(text, name):
    found = creature(text)
    assert (found.counted(1), found.number, found.traits) == (name, "1", ())


@pytest.mark.parametrize(
    "text",
    [
        "a cave-in",
        "Fog for 1d4 hours",
        "100 feet of rope",
        "2d6 gp",
        "One of the party trips",
        "A door with 3 locks",
        "Troll tracks",
        "Troll (tracks)",
        "Ghost ship",
        "Yikes",
        "1d4 Pit Traps",
        "1d4 bells ring",
        "A huge shadow passes over",
        "Ruined mill - 25% chance of 1d4 ghouls",
        "Tracks of [[Undead]]",
        "A dead horse",
        "A knight in rusty mail lies dead",
        "The bones of a dragon",
        "A shrine to a dragon",
        "An abandoned goblin camp",
        "Lions roar in the distance",
        "You hear goblins",
        "Falling stones (dmg 2d6)",
        "Roll d6: 1-3 rain, 4-6 snow",
        "No encounter, but the wind rises",
        "A coach has lost a wheel",
        "Gravelship",
        "Orc camp (abandoned)",
        "The goblins' washing",
        "A creature that touches the door must save",
        "A devil is sealed in the font",
        "A genie trapped in a teapot",
        "An ogre used to keep this inn",
        "A hydra is said to guard the ford",
        "Gnolls dug this ditch",
        "A troll ate the last ferryman",
        "A stag killed by lightning",
    ],
)
def test_events(text):
    plays = read(text)
    assert (plays.kind, plays.waits, plays.name) == ("event", True, "")


@pytest.mark.parametrize("text", ["Zorbl", "Iron Maw"])
def test_a_doubtful_name_is_judged_by_its_company(text):
    among_monsters, among_weather = read(text, among=MONSTERS), read(text, among=WEATHER)
    assert (among_monsters.kind, among_monsters.sure) == ("creature", False)
    assert (among_weather.kind, among_weather.sure) == ("event", False)


def test_a_happening_is_an_event_in_any_company():
    assert read("Earthquake", among=MONSTERS).kind == "event"


def test_the_referee_s_own_creatures_are_known():
    found = read("1d4 angry iron maws by a fire", own={"iron maw"})
    assert (found.kind, found.name, found.plural, found.sure) == ("creature", "iron maw", "iron maws", True)
    assert creature("An ocelot", own={"ocelot"}).intelligence == "semi-intelligent"


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("1d3 wolves", True),
        ("Wolves (1d3)", True),
        ("Wolves (1d3, asleep)", False),
        ("1d3 wolves (HD 3)", False),
        ("A lone wolf at a kill", False),
        ("1d3 wolf cubs", False),
    ],
)
def test_the_bestiary_s_description_is_kept_for_a_bare_name(text, bare):
    assert read(text).bare == bare


def test_a_row_is_unsure_if_a_counted_creature_is_left_off_the_card():
    assert not read("An ogre with 2d6 goblins").sure
    assert read("An ogre with 2d6 sacks").sure


def test_a_row_is_unsure_if_it_counts_only_others():
    assert not read("Merchant caravan: 1d4 wagons, 2d6 guards").sure
    assert read("2d4 merchants. They are wary of 3 bandits seen yesterday").sure


@pytest.mark.parametrize("text", ["Green hag", "Mummy lord", "Pit fiend", "Invisible stalker", "Death dog"])
def test_a_monster_is_not_as_mild_as_the_last_word_of_its_name(text):
    assert creature(text).temper == "dangerous"


def test_a_count_that_may_come_to_nothing_has_a_fallback():
    plays = read("1d4-3 trolls, 2d6 goats")
    assert (plays.name, plays.subject) == ("troll", 0)
    assert (plays.if_none.name, plays.if_none.subject, plays.if_none.slots) == ("goat", 1, plays.slots)
    assert not read("1d4 trolls, 2d6 goats").if_none
    assert not read("1d4-3 trolls and 1d4 gp").if_none


@pytest.mark.parametrize(
    ("text", "kind", "name", "sure"),
    [
        ("ogre", "creature", "ogre", True),
        ("2d4 goblins", "creature", "goblin", True),
        ("Sir Kay", "creature", "Sir Kay", True),
        ("a temple in Chaos", "event", "temple in Chaos", True),
        ("a Chaos monster", "creature", "Chaos monster", True),
        ("Snark in a hat", "creature", "snark", False),
        ("dead troll", "creature", "dead troll", False),
        ("a teapot", "creature", "teapot", False),
        ("42", "creature", "creature", False),
    ],
)
def test_what_the_referee_types(text, kind, name, sure):
    plays = read_typed(text)
    assert (plays.kind, plays.name, plays.sure, plays.waits) == (kind, name, sure, False)
