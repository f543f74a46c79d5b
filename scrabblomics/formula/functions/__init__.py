"""The functions of the formula language, a family to a module. ``registry`` gathers them."""
