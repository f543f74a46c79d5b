"""Text apart from its score: letters, dictionary order and patterns."""
