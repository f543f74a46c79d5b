"""The explorer: one page, served from the user's own machine, over the library.

The page posts its state as a question. ``server`` hands that to one of the ``workers``, where a function of
``questions`` answers in parts, and each part goes back as a line of JSON.
"""
