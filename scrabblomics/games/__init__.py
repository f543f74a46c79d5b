"""Two word games, scored with the same letter tables as the number sequences.

``WordGame`` is the letter-value game and ``ZWordz`` is Z-Wordz. Neither reads or prints anything.
"""

from scrabblomics.games.rounds import Round
from scrabblomics.games.values import random_table, save_table
from scrabblomics.games.wordgame import WordGame
from scrabblomics.games.words import load_words
from scrabblomics.games.zwordz import ZWordz

__all__ = ["Round", "WordGame", "ZWordz", "load_words", "random_table", "save_table"]
