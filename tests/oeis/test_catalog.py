import json
import pickle
import shlex
import subprocess
import sys
from itertools import accumulate

import pytest
from num2words import num2words

from scrabblomics import InputError, LimitError, Scorer, sequence, verify
from scrabblomics.oeis.arguments import entry_as_formula
from scrabblomics.oeis.catalog import entries, entry_of, find, lookup
from scrabblomics.tables import load_table

ENTRIES = entries()


def status_of(entry):
    return "erratum" if entry.erratum else "convention" if entry.convention else "agrees"


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_every_entry_verifies(entry):
    [verdict] = verify(entry.id)
    assert (verdict.status, verdict.checked) == (status_of(entry), len(entry.published)), verdict


def test_the_entries_are_well_formed():
    assert len({entry.id for entry in ENTRIES}) == len(ENTRIES)
    for entry in ENTRIES:
        assert find(entry.id.lower()) == entry
        assert (entry.formula is None) != (entry.generator is None)
        assert bool(entry.corrected) == (status_of(entry) != "agrees")
        assert all(published != right for published, right in entry.known_differences.values())
        assert entry.description.isascii() and entry.description.isprintable()


def name(n):
    return "".join(filter(str.isalpha, num2words(n).replace(" and", "")))


def test_the_corrections_hold_by_plain_spelling():
    def right(a_number):
        entry = find(a_number)
        known = entry.known_differences
        return [known.get(n, (term, term))[1] for n, term in enumerate(entry.published, entry.offset)]

    assert right("A068570") == [n for n in range(925) if n % len(name(n)) == 0]
    assert right("A139097") == list(accumulate(range(63), lambda n, _: n + len(name(n)), initial=0))
    assert right("A380202") == list(accumulate(1 + len(name(n)) for n in range(1, 70)))
    assert right("A167507") == [sum(map(str.isalpha, num2words(n, lang="fr"))) for n in range(82)]
    assert right("A102869")[12] == next(n for n in range(2000) if sum(map(name(n).count, "aeiou")) == 13)
    round_numbers = [lead * 10**power for lead in range(1, 10) for power in range(40)]
    ranked = sorted({*range(1000), *round_numbers}, key=lambda n: (sum(ord(c) - 96 for c in name(n)), n))
    assert right("A152611") == ranked[:50]


def test_the_spanish_erratum_is_what_its_note_says():
    tiles = load_table("scrabble", "es").values
    slipped = load_table({tile: value for tile, value in tiles.items() if tile != "ch"} | {"i": 0})
    spelled = [slipped.score(num2words(n, lang="es")) for n in range(76)]
    assert spelled == find("A167052").published


@pytest.mark.parametrize(
    ("a_number", "length"),
    [
        ("A002963", 3999),
        ("A002964", 34),
        ("A008521", 454),
        ("A036786", 55),
        ("A036787", 144),
        ("A045495", 96),
        ("A052196", 756),
        ("A072958", 162),
        ("A080777", 756),
        ("A089589", 30276),
        ("A199921", 15),
        ("A362065", 5),
    ],
)
def test_a_finite_entry_ends_where_its_terms_do(a_number, length):
    terms = lookup(a_number).terms(40_000)
    assert len(terms) == length and terms.ending.complete
    assert terms[-1] > 0 and min(terms) >= 0


@pytest.mark.parametrize(("a_number", "last"), [("A134629", 4122), ("A052363", 4111)])
def test_the_longest_names_end_the_published_b_files(a_number, last):
    entry = lookup(a_number)
    terms = entry.terms(5, first=last)
    assert [len(name(term)) for term in terms] == [4122] and terms.ending.complete
    assert entry.terms(5, first=last + 9) == []


def test_entries_are_functions_that_end_too():
    assert sequence("A080777(n) + A233184(n) + A052363(n)").terms(2, 3) == [1 + 16 + 11, 4 + 26 + 13]
    for formula in ("A199921(n)", "A002964(n + 19)"):
        with pytest.warns(UserWarning, match="has no term at"):
            assert len(sequence(formula).terms(20, 1)) == 15


@pytest.mark.parametrize("a_number", ["A002964", "A081361", "A084390", "A163670", "A233184", "A249030"])
def test_entries_pickle_and_start_anywhere(a_number):
    entry = lookup(a_number)
    terms = entry.terms(10)
    assert pickle.loads(pickle.dumps(entry)).terms(4, entry.offset + 6) == terms[6:]


def test_a_generator_refuses_an_index_that_it_could_not_reach():
    with pytest.raises(LimitError, match="the limit is"):
        lookup("A072425").terms(1, 10**15)


@pytest.mark.parametrize(
    "a_number", ["A000916", "A001619", "A006944", "A036448", "A067278", "A068570", "A084390", "A094110"]
)
def test_the_formula_that_is_offered_gives_the_entry(a_number, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entry = find(a_number)
    typed, _, values = entry_as_formula(entry, entry.sequence(), {}).partition(", where TABLE.json holds ")
    (tmp_path / "TABLE.json").write_text(values)
    printed = json.loads(cli("terms", *shlex.split(typed), "--format", "json").out)
    assert printed["terms"] == entry.sequence().terms(20)


def test_entry_of():
    assert entry_of(Scorer()) == entry_of(Scorer(Scorer().scoring.table.values)) == "A113172"
    assert entry_of(Scorer("letters", "en-GB")) == "A362123"
    assert entry_of(Scorer("letters", ordinal=True)) == "A006944"
    assert entry_of(Scorer("letters", "da", positive=True)) == "A003078"
    for scorer in (Scorer(positive=True), Scorer(zillions="conway"), Scorer("letters", "da")):
        assert entry_of(scorer) is None


def test_an_unknown_a_number():
    with pytest.raises(InputError, match="A000040 is not in the catalog"):
        lookup("a000040")


def test_an_entry_loads_without_the_readers():
    program = "import sys, scrabblomics; scrabblomics.sequence('A113172').terms(9); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "scrabblomics.oeis.catalog" in loaded.stdout
    assert not {"scrabblomics.oeis.readers", "sympy", "flint"} & set(loaded.stdout.split())
