"""The kinds of sequence that a formula defines, and the public class that gives out their terms."""
