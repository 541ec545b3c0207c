"""The commands of the `misfortune` program."""
