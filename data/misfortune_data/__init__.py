"""The data that ships with Misfortune. Each source's licence is in `licences/`."""
