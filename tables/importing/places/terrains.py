"""The terrain that a name suggests."""

import re

_WORDS = {
    "dungeon": "dungeon crypt tomb catacomb cave cavern mine sewer vault barrow underdark underground labyrinth "
    "cellar tunnel undercity",
    "town": "town city urban village street market slum dock harbour harbor port",
    "road": "road highway trail causeway",
    "farmland": "farmland farm field orchard pasture countryside rural settled",
    "plains": "plain grassland grass steppe prairie savanna savannah meadow veldt",
    "river": "river lake stream ford creek",
    "forest": "forest wood woodland weald wald grove thicket",
    "hills": "hill moor moorland heath down highland upland fell tor wold",
    "desert": "desert dune sand waste wasteland badland barren",
    "jungle": "jungle rainforest",
    "swamp": "swamp fen marsh bog mire bayou wetland morass",
    "mountains": "mountain mount peak crag alp",
    "arctic": "arctic tundra glacier ice snow frozen polar",
    "sea": "sea ocean coast coastal shore reef bay gulf isle",
}
_TERRAINS = {word: terrain for terrain, words in _WORDS.items() for word in words.split()}
_IN_A_COMPOUND = "wood|forest|weald|marsh|swamp|mire|moor|hill|peak|crag|river|town|coast"
# Short words are left out, since a season is no sea and a fence no fen.
_COMPOUND = re.compile(
    rf"""
      \w{{3,}}? ({_IN_A_COMPOUND}|fen|field) s?                                     # Blackwood
    | ({_IN_A_COMPOUND}|fen|bog|sea|ice|snow) (?:march|land|side|reach|mark|dale) (?:e?s)?  # Fenmarch
    """,
    re.VERBOSE,
)
_OUTDOORS = {"wilds", "wilderness", "overland", "outdoor", "outdoors", "frontier", "borderlands"}
"""These say only that it is no dungeon."""
_DUNGEON_LEVEL = re.compile(r"\b(?:level|lvl|floor) ?\d|\b\d+(?:st|nd|rd|th) (?:level|floor)")


def terrain_of(name: str) -> str:
    """The last telling word decides, as in "Forest Road". What follows "of" counts less, as in "Caves of Ice"."""
    name = name.lower()
    head, _, rest = name.partition(" of ")
    words = re.findall(r"[a-z]+", f"{rest} {head}")[::-1]
    whole = (_TERRAINS.get(word) or _TERRAINS.get(re.sub("(?<=sh)es$|s$", "", word)) for word in words)
    parts = (_TERRAINS[match[1] or match[2]] for word in words if (match := _COMPOUND.fullmatch(word)))
    level = "dungeon" if _DUNGEON_LEVEL.search(name) else ""
    outdoors = "plains" if _OUTDOORS.intersection(words) else ""
    return next(filter(None, whole), level) or next(parts, outdoors)
