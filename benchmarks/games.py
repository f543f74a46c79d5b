"""Measure the games: the search, the affix guess, and Z-Wordz hints beside greedy play.

python benchmarks/games.py [GAMES]

Exits with status 1 if a target is missed.
"""

import csv
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path

from yardstick import seconds

from scrabblomics.games import ZWordz
from scrabblomics.games.affixes import guess_affix
from scrabblomics.games.zwordz import WORD_STARTS, Deal

Player = Callable[[Deal], int | None]

FIRST_HINT = """
import time
from scrabblomics.games import ZWordz
deal = ZWordz().deal(0)
start = time.perf_counter()
deal.hint()
print(time.perf_counter() - start)
"""


def report(what: str, figure: str, target: str = "", met: bool = True) -> bool:
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<42}{figure:<42}{verdict}".rstrip(), flush=True)
    return met


def search() -> list[bool]:
    """The whole process, as the median of three runs."""
    yardstick = seconds()
    report("the yardstick S", f"{yardstick:.1f} s")
    results = []
    for options in ([], ["--bonus", "all"], ["--min-score", "85"], ["--average"]):
        times = []
        for _ in range(3):
            start = time.perf_counter()
            command = [sys.executable, "-m", "scrabblomics", "wordgame", "best", *options]
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        taken = statistics.median(times)
        figure = f"{taken:.2f} s = {taken / yardstick:.2f} S"
        results.append(report(" ".join(command[3:]), figure, "at most 0.3 S", taken <= 0.3 * yardstick))
    return results


def affixes() -> list[bool]:
    lines = Path(__file__).with_name("affix_labels.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    results = []
    for sample in ("random", "uninflected", "tuning"):
        labels = {row["word"]: row["has_affix"] == "1" for row in rows if row["sample"] == sample}
        right = sum((guess_affix(word) is not None) == label for word, label in labels.items())
        always_yes = sum(labels.values()) / len(labels)
        figure = f"{right}/{len(labels)} = {right / len(labels):.1%} (always yes: {always_yes:.1%})"
        target = "" if sample == "tuning" else "at least 88%"
        results.append(report(f"affix guess, {sample} words", figure, target, right >= 0.88 * len(labels)))
    return results


def greedy(game: ZWordz) -> Player:
    """Takes the first cell where the tile leaves each word possible, and discards only if there is none."""
    patterns = {pattern for word in game.words for pattern in product(*((letter, None) for letter in word))}

    def move(deal: Deal) -> int | None:
        empty = [cell for cell, letter in enumerate(deal.cells) if letter is None]
        for cell in empty:
            board = (*deal.cells[:cell], deal.tile, *deal.cells[cell + 1 :])
            if all(board[start : start + 3] in patterns for start in WORD_STARTS):
                return cell + 1
        return None if deal.discards_left else empty[0] + 1

    return move


def play(game: ZWordz, player: Player, games: int) -> tuple[float, str]:
    results = []
    for seed in range(games):
        deal = game.deal(seed)
        while not deal.finished:
            if cell := player(deal):
                deal.place(cell)
            else:
                deal.discard()
        results.append(deal.result())
    share = statistics.mean(result.complete for result in results)
    return share, f"{share:.1%} of {games}; mean score {statistics.mean(r.score for r in results):.1f}"


def hints(games: int) -> list[bool]:
    game = ZWordz()
    times = []

    def follow_hint(deal: Deal) -> int | None:
        start = time.perf_counter()
        hint = deal.hint()
        times.append(time.perf_counter() - start)
        return hint.cell

    report("all three words, greedy", play(game, greedy(game), games)[1])
    share, figure = play(game, follow_hint, games)
    first = float(subprocess.run([sys.executable, "-c", FIRST_HINT], check=True, capture_output=True).stdout)
    slowest = f"{max(times):.2f} s of {len(times)}; median {1000 * statistics.median(times):.0f} ms"
    return [
        report("all three words, following hints", figure, "at least 60%", share >= 0.6),
        report("first hint of a new process", f"{first:.2f} s", "at most 1 s", first <= 1),
        report("slowest hint", slowest, "at most 1 s", max(times) <= 1),
    ]


if __name__ == "__main__":
    met = search() + affixes() + hints(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
    sys.exit(not all(met))
