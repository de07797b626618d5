"""SQLite. No other part of the bot holds SQL."""
