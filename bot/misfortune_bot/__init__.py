"""Everything that touches the outside: Discord, the database, the terminal."""
