"""Terms -> table: the letter values as the unknowns of integer equations."""
