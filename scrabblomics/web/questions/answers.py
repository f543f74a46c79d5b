"""The four answers for a scoring, and one number or word under it."""

from dataclasses import asdict
from typing import Any

from scrabblomics import InputError, LimitError, Scorer, analyze, orbit
from scrabblomics.support.errors import quoted
from scrabblomics.support.integers import brief, parse_integer
from scrabblomics.tables.table import is_letter, normalised
from scrabblomics.web import internals
from scrabblomics.web.questions.asked import Asked, Parts

MOST_NODES = 3000
LONGEST_SPELLED = 1500


def cycles(asked: Asked) -> Parts:
    scorer = asked.scorer
    # A proof holds whatever the bound, and a small one spares the counts.
    found = analyze(scorer, 2 if scorer.exact else None, runner=asked.runner)
    names_end = found.as_dict()["names"]["below"]
    every = sorted([*([n] for n in found.fixed_points), *found.cycles])
    yield (
        "cycles",
        {
            "proved": found.proved,
            "below": (names_end and brief(names_end)) if found.proved else brief(found.below),
            "cycles": [
                {"members": [(str(n), scorer.name(n)) for n in cycle], "colours": internals.colours(rank)}
                for rank, cycle in enumerate(every)
            ],
            "sections": [asdict(section) for section in internals.proof_sections(found)],
        },
    )
    yield "entry", internals.entry_of(scorer)


def counts(asked: Asked) -> Parts:
    below = asked.integer("bound")
    yield "command", asked.command("analyze", below=below)
    found = analyze(asked.scorer, below, runner=asked.runner)
    tallies = {
        name: {
            "count": str(tally.count),
            "share": internals.percent(tally.count, tally.below - found.scorer.positive),
            "below": brief(tally.below),
        }
        for name, tally in (("prime", found.prime), ("divides", found.divides))
    }
    yield "counts", tallies | {"sections": [asdict(section) for section in internals.count_sections(found)]}


def graph(asked: Asked) -> Parts:
    description, edges, basins = internals.drawn_graph(asked.scorer)
    if len(edges) > MOST_NODES:
        raise LimitError(
            f"the graph has over {MOST_NODES:,} numbers, too many to click; see it under Figures"
        )
    drawn = [
        {
            "heading": basin.heading,
            "colours": internals.colours(basin.rank),
            "depth": basin.band.depth,
            "nodes": [
                {
                    "n": str(n),
                    "next": str(edges[n]) if n in edges else None,
                    "name": asked.scorer.name(n) if n in edges and not height else None,
                    "height": height,
                    "row": round(basin.band.rows[n], 2),
                }
                for height, column in enumerate(basin.band.columns)
                for n in column
            ],
        }
        for basin in basins
    ]
    yield "graph", {"description": description, "basins": drawn}


def spell(asked: Asked) -> Parts:
    """A number's name, or a word, as scored tiles; and the orbit that goes on from its score."""
    scorer, typed = asked.scorer, asked.text("n")
    if any(map(str.isdigit, typed)):
        n = parse_integer(typed)
        name, path = scorer.name(n), orbit(n, scorer)
        yield "spelled", {"n": brief(n), "name": name[:LONGEST_SPELLED], **_scored(scorer, name)}
    elif any(map(is_letter, typed)) and typed.isprintable():
        yield "spelled", {"n": None, "name": typed[:LONGEST_SPELLED], **_scored(scorer, typed)}
        score = internals.score_of(scorer, typed)
        path = orbit(score, scorer) if internals.has_name(scorer, score) else [score]
    else:
        raise InputError(f"{quoted(typed)} is neither an integer nor a word")
    names = [scorer.name(n)[:200] if internals.has_name(scorer, n) else None for n in path]
    height = None if names[-1] is None else path.index(scorer(path[-1]))
    yield "orbit", {"steps": list(zip(map(brief, path), names, strict=True)), "height": height}


def _scored(scorer: Scorer, text: str) -> dict[str, Any]:
    """The tiles, in the words that spaces and hyphens make."""
    shown = normalised(text[:LONGEST_SPELLED])
    words: list[list[tuple[str, int]]] = [[]]
    at = 0
    for tile, value in internals.tiles_of(scorer, shown):
        found = shown.find(tile, at)
        if words[-1] and (found > at or not is_letter(words[-1][-1][0][0])):
            words.append([])
        words[-1].append((tile, value))
        at = found + len(tile)
    return {
        "words": words,
        "isCut": len(text) > LONGEST_SPELLED,
        "score": str(internals.score_of(scorer, text)),
    }
