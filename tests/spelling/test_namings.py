"""The long scales and names digit by digit."""

import pickle
import random
import re

import pytest
from naive import random_number

from scrabblomics import InputError
from scrabblomics.spelling import load_spelling
from scrabblomics.spelling.grammar import START


@pytest.mark.parametrize(
    ("n", "long", "milliard"),
    [
        (10**9, "one thousand million", "one milliard"),
        (2_003_000_000, "two thousand three million", "two milliard three million"),
        (10**12, "one billion", "one billion"),
        (10**15, "one thousand billion", "one billiard"),
        (10**93, "one thousand quindecillion", "one quindecilliard"),
        (10**603 + 1, "one thousand centillion one", "one centilliard one"),
        (10**6000, "one millinillion", "one millinillion"),
        (-(10**9), "minus one thousand million", "minus one milliard"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_the_long_scales(n, long, milliard):
    assert [load_spelling(zillions=system).name(n) for system in ("long", "milliard")] == [long, milliard]


@pytest.mark.parametrize("lang", ["en", "en-GB"])
def test_the_long_scales_are_made_of_short_scale_names(lang):
    short, rng = load_spelling(lang).name, random.Random(lang)

    def zillion(index):
        return short(1000 ** (index + 1)).split()[1]

    def expected(n, size, word):
        blocks = [(place, n // 10**6 // size**place % size) for place in reversed(range(50))]
        parts = [f"{short(block)} {word(place)}" for place, block in blocks if block]
        return " ".join(parts) + short(10**6 + n % 10**6).removeprefix("one million")

    def alternating(place):
        return zillion(place // 2 + 1)[:-2] + ("on", "ard")[place % 2]

    for _ in range(150):
        n = random_number(rng, 10**6, rng.choice([10**18, 10**150]))
        long = expected(n, 10**6, lambda place: zillion(place + 1))
        assert load_spelling(lang, zillions="long").name(n) == long
        assert load_spelling(lang, zillions="milliard").name(n) == expected(n, 1000, alternating)


def test_long_scale_ordinals_and_the_british_and():
    name = load_spelling("en-GB", True, "long").name
    assert name(2_003_000_000) == "two thousand and three millionth"
    assert name(10**9 + 1) == "one thousand million and first"


@pytest.mark.parametrize("lang", ["en", "de", "ja", "ru"])
def test_digit_by_digit(lang):
    whole, spelling, rng = load_spelling(lang), load_spelling(lang, digits=True), random.Random(lang)
    for n in [*range(1100), *(random_number(rng, 0, 10**90) for _ in range(50))]:
        assert spelling.name(n) == " ".join(whole.name(int(digit)) for digit in str(n))
    assert spelling.name(-10) == f"{whole.name(-1)} {whole.name(0)}"
    assert pickle.loads(pickle.dumps(spelling)) == load_spelling(lang, digits=True) != whole


def test_what_has_no_digit_names():
    with pytest.raises(InputError, match="none for 0"):
        load_spelling("roman", digits=True)
    with pytest.raises(InputError, match="no ordinals"):
        load_spelling(ordinal=True, digits=True)


@pytest.mark.parametrize(
    "options", [{}, {"zillions": "long"}, {"zillions": "milliard"}, {"digits": True}], ids=str
)
def test_high_places_repeat_their_models(options):
    grammar = load_spelling("en-GB", **options).grammar
    stem = "|".join(map(grammar.stem, range(1000)))
    for place in (2, 3, 4, 5, 40, 41, 51, 52, 999, 2000, 2001, 10**6 + 1):
        model = grammar.MODEL_PLACE + (place - grammar.MODEL_PLACE) % grammar.PERIOD
        word, model_word = grammar.scale_word(place), grammar.scale_word(model)
        assert bool(word) == bool(model_word) and grammar.states(place) == grammar.states(model)
        if word and place > 50:
            most = (len(str(place)) + 2) // 3
            assert re.fullmatch(f"({stem}){{1,{most}}}({'|'.join(grammar.endings)})", word)
        assert grammar.step(place, START, 0) == ("", START)
        for state in grammar.states(place):
            for group in (0, 1, 21, 100, 999):
                piece, target = grammar.step(model, state, group)
                assert grammar.step(place, state, group) == (piece.replace(model_word, word), target)
                assert target in grammar.states(place - 1)
