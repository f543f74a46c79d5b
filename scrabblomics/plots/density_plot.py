"""The share of prime scores, and of n that a(n) divides, as the bound grows."""

import math
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from scrabblomics.analysis.answers import count_multiples, counted_range, prime_part
from scrabblomics.analysis.findings import Tally
from scrabblomics.automata.multiples import MultiplesScan
from scrabblomics.automata.selection import check_countable, distribution
from scrabblomics.automata.summaries import extremes
from scrabblomics.plots import style
from scrabblomics.plots.lettering import exactness, number, percent
from scrabblomics.plots.scales import LogScale, mark_shares
from scrabblomics.scorer import Scorer, given_or_default
from scrabblomics.support.jobs import Runner, report, runner_or_default
from scrabblomics.support.primes import Primes

_MOST_BOUNDS = 120
_SCORES_COUNTED = 10**6  # over all bounds together, which takes about two seconds
_SCANNED = 10**7
_PLAIN_SCANNED = 10**4


def density(
    scorer: Scorer | None = None,
    below: int | None = None,
    *,
    log: bool | None = None,
    runner: Runner | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot the exact share of n < N with a(n) prime, and with a(n) dividing n, for N up to ``below``.

    ``below`` is 10^12 by default. As in ``analyze``, divisibility is counted only as far as a few seconds
    allow, unless the runner has ``force``.
    """
    scorer, runner = given_or_default(scorer), runner_or_default(runner)
    start, stop = counted_range(scorer, below)
    check_countable(scorer.scoring.machine(stop), start, stop)
    return density_given(scorer, stop, count_multiples(scorer.scoring, start, stop, runner), log, runner, ax)


def density_given(
    scorer: Scorer, stop: int, divides: Tally, log: bool | None, runner: Runner, ax: Axes | None
) -> Axes:
    """The same figure, for one who has made the costly count already."""
    start, machine = int(scorer.positive), scorer.scoring.machine(stop)
    most = min(_MOST_BOUNDS, max(4, _SCORES_COUNTED // (1 + max(map(abs, extremes(machine, start, stop))))))
    steps, primes, scan = _bounds(stop, most), Primes(), MultiplesScan(scorer.scoring)
    prime, multiples = {start: 0}, {start: 0}
    for done, (low, high) in enumerate(pairwise([start, *steps]), 1):
        prime[high] = prime[low] + sum(prime_part(distribution(machine, low, high), primes).values())
        if high <= (_SCANNED if scorer.exact else _PLAIN_SCANNED):
            multiples[high] = multiples[low] + scan((low, high))
        report(runner, "prime scores", done, len(steps))
    ax = style.prepared(ax)
    across, lines, shares = LogScale(min(steps[0], divides.below, 1000), stop), [], []
    for counts, colour, marker, name in (
        (prime, style.RED, "o", "a(n) is prime"),
        (multiples | divides.counts, style.BLUE, "s", "a(n) divides n"),
    ):
        ends = sorted(counts)[1:]
        y = [100 * counts[end] / (end - start) for end in ends]
        label = f"{name}: {percent(counts[ends[-1]], ends[-1] - start)} below {number(ends[-1])}"
        x = list(map(across.at, ends))
        lines += ax.plot(x, y, color=colour, marker=marker, markersize=3, linewidth=1.3, label=label)
        shares += y
    if log is None:
        log = 0 < 20 * min(shares) < max(shares)
    log = log and max(shares) > 0
    if log:
        least = min(filter(None, shares))
        ax.set_yscale("log", nonpositive="mask")
        ax.set_ylim(least / 1.3, 1.3 * max(shares))
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if max(shares) < 2000 * least else (1,)))
        ax.yaxis.set_minor_formatter(NullFormatter())
    else:
        ax.set_ylim(-0.02 * (max(shares) or 1), 1.06 * (max(shares) or 1))
    mark_shares(ax.yaxis)
    ax.margins(x=0.02)
    across.mark(ax.xaxis)
    ax.grid(axis="y", color=style.FAINT)
    style.legend(ax, lines)
    cut = f" Divisibility is counted below {number(divides.below)}." if divides.below < stop else ""
    style.caption(
        ax,
        f"Prime scores and divisibility: {scorer.description}",
        f"{exactness(scorer, start, stop)}, at each marked bound.{cut}",
        across.label("bound N"),
        "share of n < N" + " (log scale)" * log,
    )
    return ax


def _bounds(stop: int, most: int) -> list[int]:
    """About ``most`` round bounds from 10 to ``stop``, evenly spread on a log scale.

    >>> _bounds(4000, 9)
    [10, 20, 50, 100, 200, 500, 1000, 2000, 4000]
    """
    decades = math.log10(stop)
    choices = ((10, 13, 16, 20, 25, 32, 40, 50, 63, 80), (10, 15, 20, 30, 50, 70), (10, 20, 50))
    leads = next((leads for leads in choices if len(leads) * (decades - 1) <= most), (10,))
    # Names repeat their pattern every three digits, so a longer stride keeps in step with them.
    stride = 1 if decades <= most else 3 * math.ceil(decades / most / 3)
    rounds = (lead * 10 ** (k - 1) for k in range(stride, int(decades) + 1, stride) for lead in leads)
    return [*(bound for bound in rounds if bound < stop), stop]
