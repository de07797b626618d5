"""Everything the bot shows. Public cards are drawn from the players' view alone."""
