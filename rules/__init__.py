"""The rules of play, as pure functions over frozen records. Dice are passed in."""
