"""How many n have each score."""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from scrabblomics.analysis.answers import counted_range, prime_part
from scrabblomics.plots import style
from scrabblomics.plots.lettering import exactness, number, percent
from scrabblomics.plots.scales import LinearScale, LogScale, mark_shares, round_up
from scrabblomics.scorer import Scorer, given_or_default
from scrabblomics.support.primes import Primes

_MOST_BARS = 1000
_MOST_BARS_WITH_GAPS = 260
_MOST_BARS_WITH_TAILS = 120
#: A bar this many times lower than the highest is less than a pixel.
_INVISIBLE = 2000
_FOOT = -0.5  # of a bar on the log scale, so that a count of 1 shows


def histogram(
    scorer: Scorer | None = None, below: int | None = None, *, log: bool = False, ax: Axes | None = None
) -> Axes:
    """Plot the exact share of ``0 <= n < below`` (10^12 by default) that has each score, primes marked.

    Long tails too low to see are left out. With ``log`` the bars are counts on a log scale, and all show.
    """
    scorer = given_or_default(scorer)
    start, stop = counted_range(scorer, below)
    counts = scorer.distribution(stop)
    primes = prime_part(counts, Primes())
    prime_share = percent(sum(primes.values()), stop - start)
    low, high = min(counts), max(counts)
    remarks = f"Scores run from {number(low)} to {number(high)}" if low < high else f"Every score is {low}"
    if not log and high - low > _MOST_BARS_WITH_TAILS:
        least = max(counts.values()) // _INVISIBLE
        visible = [score for score, count in counts.items() if count > least]
        if 5 * (visible[-1] - visible[0]) < 4 * (high - low):
            low, high = visible[0], visible[-1]
            remarks += "; the tails are too low to see"
    per_bar = 1 if high - low < _MOST_BARS else round_up(4 * (high - low + 1) / _MOST_BARS)
    half = per_bar * (0.4 if (high - low) // per_bar <= _MOST_BARS_WITH_GAPS else 0.5)
    ax = style.prepared(ax)
    totals = _binned(counts, low, high, per_bar)
    up = LogScale(1, max(10, *totals.values()))
    foot, top, bars = _FOOT if log else 0.0, 0.0, []
    for part, colour, label in (
        (totals, style.tint(style.BLUE, 0.42), "not prime"),
        (_binned(primes, low, high, per_bar), style.RED, f"prime score: {prime_share} of all n"),
    ):
        corners = []
        for x, count in part.items():
            # On a log scale a tenth of a bar is almost as high as the whole, so there it is a tenth as wide.
            y = up.at(totals[x]) if log else 100 * count / (stop - start)
            left, right = x - half, x - half + 2 * half * (count / totals[x] if log else 1)
            corners.append([(left, foot), (left, y), (right, y), (right, foot)])
            top = max(top, y)
        # Bars that touch would show seams if their edges were smoothed.
        smooth = 2 * half < per_bar
        bars.append(PolyCollection(corners, facecolor=colour, linewidth=0, label=label, antialiased=smooth))
        bars[-1].set_snap(not smooth)  # or the gaps would come and go
        ax.add_collection(bars[-1])
    margin = 0.8 * per_bar + 0.015 * (high - low)
    ax.set(xlim=(low - margin, high + margin), ylim=(foot, top + 0.04 * (top - foot)))
    LinearScale(low, high).mark(ax.xaxis)
    if log:
        up.mark(ax.yaxis)
    else:
        mark_shares(ax.yaxis)
    ax.grid(axis="y", color=style.FAINT)
    style.legend(ax, bars[::-1])
    style.caption(
        ax,
        f"Distribution of scores: {scorer.description}",
        f"{exactness(scorer, start, stop)}. {remarks}.",
        "score a(n)" + (f", {number(per_bar)} to a bar" if per_bar > 1 else ""),
        up.label("how many n") if log else "share of n",
    )
    return ax


def _binned(counts: dict[int, int], low: int, high: int, per_bar: int) -> dict[float, int]:
    """The counts by the middle of their bar."""
    bars: Counter[int] = Counter()
    for score, count in counts.items():
        if low // per_bar <= score // per_bar <= high // per_bar:
            bars[score // per_bar] += count
    return {bar * per_bar + (per_bar - 1) / 2: count for bar, count in bars.items()}
