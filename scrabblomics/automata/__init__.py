"""The automaton and its passes."""
