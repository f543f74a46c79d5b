"""The commands of the two word games."""
