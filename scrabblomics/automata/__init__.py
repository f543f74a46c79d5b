"""Machines that read a number's groups from the top, their products, and the passes over them."""
