"""Write the gallery again: python outputs/regenerate.py"""

import warnings
from argparse import ArgumentParser
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from scrabblomics import InputError, Scorer, analyze, plots, sequence, write_bfile, write_report
from scrabblomics.plots.style import image
from scrabblomics.spelling import languages
from scrabblomics.support.textfiles import write_together
from scrabblomics.tables.builtin import BUILT_IN

HERE = Path(__file__).parent

#: Entries that had no b-file in the stored copies behind the catalog, and how many terms to give.
BFILES = {
    **dict.fromkeys(["A072685", "A290205", "A362437"], 10_000),
    **dict.fromkeys(["A004740", "A108067", "A131998", "A133816", "A279124"], 1000),
    **dict.fromkeys(["A167508", "A227857", "A303701", "A354523"], 1001),
    **dict.fromkeys(["A164789", "A164790", "A164791", "A164792", "A164793", "A164795", "A164796"], 100),
    **dict.fromkeys(["A164797", "A214095", "A317423", "A356024"], 100),
    "A052362": 500,
    "A073417": 335,
    "A121065": 300,
    "A173183": 60,
    "A231169": 1326,
}

LANGUAGES = {language.code: language.name for language in languages() if language.usable and language.exact}
TABLES = [name.replace("XYZ", "e") for name in BUILT_IN]

_ATLAS_HEADING = """\
# Atlas of fixed points and cycles

Every built-in table in every exact language, for the cardinal numbers. Each row is proved complete for all n
that have a name: `scrabblomics analyze --lang CODE --table TABLE` prints the proof. A cycle is given in orbit
order from its least member. `only:e` stands for the `only:` tables, and a table is left out where it lacks
a letter of the language or scores none of them.
"""


def atlas() -> str:
    with ProcessPoolExecutor() as pool:
        return "\n".join([_ATLAS_HEADING, *pool.map(atlas_section, LANGUAGES)])


def atlas_section(lang: str) -> str:
    lines = [
        f"## {LANGUAGES[lang]} (`{lang}`)",
        "",
        "| Table | Fixed points | Other cycles |",
        "|---|---|---|",
    ]
    for table in TABLES:
        try:
            scorer = Scorer(table, lang)
            found = analyze(scorer, below=2)  # the bound is for the counts; the proof covers every n
        except InputError:
            continue
        assert found.proved, scorer
        if scorer.values(1, 1000).any():
            lines.append(atlas_row(table, found.fixed_points, found.cycles))
    return "\n".join([*lines, ""])


def atlas_row(table: str, fixed_points: list[int], cycles: list[list[int]]) -> str:
    loops = "; ".join(" → ".join(map(str, cycle)) for cycle in cycles)
    return f"| `{table}` | {', '.join(map(str, fixed_points)) or 'none'} | {loops or 'none'} |"


def write_bfiles(folder: Path, a_numbers: Iterable[str]) -> list[Path]:
    folder.mkdir(exist_ok=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*known erratum")  # the header of the file says it
        return [write_bfile(sequence(a_number), folder, BFILES[a_number]) for a_number in a_numbers]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--keep-atlas", action="store_true", help="skip the one slow part")
    if not parser.parse_args().keep_atlas:
        write_together({HERE / "atlas.md": atlas().encode()})
    write_report(analyze(), HERE / "A113172")
    write_bfiles(HERE / "bfiles", BFILES)
    write_together(
        {
            HERE / "ten-million-terms.png": image(plots.terms("A113172", 10**7), "png"),
            HERE / "a1z26-graph.png": image(plots.graph(Scorer("a1z26")), "png", dpi=120),
        }
    )


if __name__ == "__main__":
    main()
