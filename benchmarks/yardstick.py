"""S, the time of the usual program for n = 900000..999999. Every speed target is a multiple of it."""

import time

from num2words import num2words

NUMBERS = range(900_000, 1_000_000)
TILES = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
VALUES = {letter: points for points, letters in TILES.items() for letter in letters}


def usual_program(spell=num2words) -> list[int]:
    return [sum(VALUES.get(letter, 0) for letter in spell(n).replace(" and", "")) for n in NUMBERS]


def seconds() -> float:
    began = time.perf_counter()
    usual_program()
    return time.perf_counter() - began
