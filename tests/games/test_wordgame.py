import codecs
import random
from collections import Counter
from fractions import Fraction
from string import ascii_lowercase

import pytest

from scrabblomics.games import Round, WordGame, load_words, random_table, save_table
from scrabblomics.support.errors import InputError
from scrabblomics.tables import load_table

ONES = dict.fromkeys(ascii_lowercase, 1)
SLUR = codecs.decode("jrgonpx", "rot13")


def scores(entries):
    return [(entry.word, entry.score) for entry in entries]


@pytest.mark.parametrize(
    ("word", "letter_sum", "base", "unique", "everything"),
    [
        ("STRIPPER", 81, 71, 71, 71),
        ("PROWESS", 69, 69, 69, 77),
        ("TYPEWRITERS", 105, 65, 65, 65),
        ("STEWARDESSES", 108, 58, 58, 58),
        ("TROTTER", 81, 81, 81, 81),
        ("TOTTERS", 78, 78, 78, 78),
        ("TORQUES", 69, 69, 84, 84),
        ("STRIPED", 69, 69, 84, 84),
        ("OBLIQUE", 61, 61, 76, 84),
    ],
)
def test_the_first_round(word, letter_sum, base, unique, everything):
    entry = WordGame().score(word)
    assert (entry.letter_sum, entry.base, entry.score) == (letter_sum, base, unique)
    assert WordGame(bonus="all", has_affix={"Prowess": False}).score(word).score == everything


def test_best_answers_on_the_default_list():
    assert scores(WordGame(bonus="none").best(None, 81)) == [
        ("arrowroot", 81),
        ("tattooist", 81),
        ("trotter", 81),
    ]
    high = WordGame().best(None, 85)
    assert (len(high), scores(high)[0]) == (37, ("bowsprit", 90))
    assert scores(WordGame(bonus="rstlne").best(1)) == [("widowhood", 89)]
    assert scores(WordGame(average=True, min_length=7).best(1)) == [("trotter", Fraction(81, 7))]


@pytest.mark.parametrize("table", [random_table(1), "letters", ONES | {"qu": 30, "th": 0, "é": 20}])
@pytest.mark.parametrize("rules", [{"bonus": "none"}, {"bonus": "all"}, {"average": True}])
def test_the_search_equals_scoring_every_word(table, rules):
    words = [*random.Random(0).sample(sorted(load_words()), 400), "protégé", "château"]
    game = WordGame(table, words, **rules)
    naive = [game.score(word) for word in words if len(word) >= game.min_length]
    naive.sort(key=lambda entry: (-entry.score, entry.word))
    floor = naive[30].score
    assert game.best(None, offensive=True) == naive
    assert game.best(15, offensive=True) == naive[:15]
    assert game.best(None, floor, offensive=True) == [entry for entry in naive if entry.score >= floor]
    assert game.best(5, floor, offensive=True) == naive[:5]


def test_an_accent_does_not_make_a_new_letter_unless_the_table_says_so():
    assert WordGame(ONES).score("détente").bonuses[0].reason == "repeats E T"
    assert WordGame(ONES).score("débacle").score == 7
    assert WordGame(ONES | {"é": 1}).score("débacle").score == 22


def test_a_slur_is_scored_but_never_offered():
    game = WordGame(words=[SLUR, "trotter"])
    assert game.score(SLUR).listed
    assert [entry.word for entry in game.best()] == ["trotter"]
    assert len(game.best(offensive=True)) == 2


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: WordGame().score("cat"), "too short"),
        (lambda: WordGame().score("well-known"), "letters alone"),
        (lambda: WordGame({"t": 1}).score("trotter"), "no value for E, O, R"),
        (lambda: WordGame(words=["trotter", "encyclopædia"]).best(1, 200), "no value for Æ"),
        (lambda: WordGame("words"), "a value for each letter"),
        (lambda: WordGame(bonus="uniqe"), "did you mean 'unique'"),
        (lambda: WordGame(bonus="none,affix"), "cannot go with"),
        (lambda: WordGame(min_length=0), "at least 1"),
        (lambda: WordGame().best(0), "at least 1"),
        (lambda: WordGame().best(1, 8.5), "Fraction"),
        (lambda: Round(WordGame(), []), "at least one player"),
        (lambda: Round(WordGame(), ["Ann", "ANN"]), "two players"),
        (lambda: Round(WordGame(), ["\x1b[31m"]), "cannot be a player's name"),
        (lambda: Round(WordGame(dict.fromkeys(ascii_lowercase[1:], 1))), "no value for A"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_a_random_table_gives_each_value_to_two_letters():
    values = random_table(5).values
    assert sorted(values) == list(ascii_lowercase)
    assert Counter(values.values()) == dict.fromkeys(range(1, 14), 2)
    assert values == random_table(5).values != random_table(6).values


@pytest.mark.parametrize("name", ["round.txt", "round.json", "round.toml", "round.csv"])
@pytest.mark.parametrize("table", [random_table(5), "scrabble", "a1z27", "chars", ONES | {"ch": 5}])
def test_a_saved_table_loads_again(tmp_path, name, table):
    save_table(table, tmp_path / name)
    assert load_table(tmp_path / name).values == load_table(table).values


def standings(round):
    return [(row.rank, row.player, row.entry and row.entry.word) for row in round.leaderboard()]


def test_a_whole_round():
    round = Round(WordGame(), ["Ann", "Bob", "Cy", "Di"], turns=2)
    round.enter("torques")
    for illegal, cause in [("TORQUES", "Ann entered it first"), ("qqqqqqq", "not in"), ("tot", "too short")]:
        with pytest.raises(InputError, match=cause):
            round.enter(illegal)
    assert round.player == "Bob"
    for word in ["totters", "trotter", None, "stripper", "striped", None, None]:
        assert not round.finished
        round.enter(word) if word else round.pass_turn()
    assert standings(round) == [
        (1, "Bob", "striped"),
        (1, "Ann", "torques"),
        (3, "Cy", "trotter"),
        (None, "Di", None),
    ]
    with pytest.raises(InputError, match="over"):
        round.enter("bowsprit")


def test_a_round_ends_when_all_pass_in_a_row():
    round = Round(WordGame(), ["Ann", "Bob"])
    round.pass_turn()
    round.enter("trotter")
    round.pass_turn()
    assert not round.finished
    round.pass_turn()
    assert round.finished


def test_a_ruling_changes_the_leaderboard():
    round = Round(WordGame(bonus="all"), ["Ann", "Bob"])
    round.enter("prowess")
    round.enter("stripper")
    assert standings(round)[0] == (1, "Bob", "stripper")
    round.game.rule("prowess", has_affix=False)
    assert standings(round)[0] == (1, "Ann", "prowess")
