"""The version of Scrabblomics."""

__version__ = "0.1.0"
