"""The shipped bestiary and tables, and readers and writers for referees' own."""
