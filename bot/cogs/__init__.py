"""Slash commands and buttons. Each parses, calls and replies."""
