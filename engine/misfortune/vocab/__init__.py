"""Letters, languages and word lists, which every game stands on."""
