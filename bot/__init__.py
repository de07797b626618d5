"""Everything that touches Discord, the database or the clock."""
