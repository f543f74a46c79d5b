"""a(n) against the line y = n, with one orbit."""

from itertools import dropwhile, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from scrabblomics.analysis.answers import counted_range
from scrabblomics.analysis.orbits import orbit_of
from scrabblomics.analysis.proof import reaches_negatives
from scrabblomics.plots import style
from scrabblomics.plots.landscape import cycle_name, survey
from scrabblomics.plots.lettering import number
from scrabblomics.plots.scales import LinearScale
from scrabblomics.scorer import Scorer, given_or_default
from scrabblomics.support.errors import LimitError, Remedy
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.layout import counted

MOST_POINTS = 10**6

_STARTS_TRIED = 1000
_MOST_LISTED = 12
_MOST_ARROWS = 80


def cobweb(
    scorer: Scorer | None = None,
    start: int | None = None,
    below: int | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Plot a(n) for ``0 <= n < below`` against y = n, and the orbit of ``start`` between the two.

    By default the range holds every n with a(n) >= n, and the orbit is the longest from its first 1000 n.
    An orbit that starts far outside is drawn from where it comes near.
    """
    scorer = given_or_default(scorer)
    scoring = scorer.scoring
    first, stop = counted_range(scorer, below)
    if below is not None and stop > MOST_POINTS:
        raise LimitError(f"a cobweb is limited to n < {brief(MOST_POINTS)}", Remedy.SMALLER_BOUND)
    if start is not None:
        start = as_integer(start, "the start of the orbit")
    landscape = survey(scorer, [] if start is None else [scorer(start)])
    if below is None:
        stop = landscape.stop
    if start is None:
        start = max(range(first, min(stop, _STARTS_TRIED)), key=lambda n: len(orbit_of(scoring, n)))
    orbit = orbit_of(scoring, start)
    rank = next((rank for rank, cycle in enumerate(landscape.cycles) if orbit[-1] in cycle), None)
    entry = len(orbit) - (1 if rank is None else len(landscape.cycles[rank]))
    approach = list(dropwhile(lambda n: abs(n) >= max(stop, min(4 * stop, MOST_POINTS)), orbit[:entry]))
    highest = max(*approach, *orbit[entry:], 1)
    reach = max(stop - 1, highest)
    lowest, limit = min(*approach, *orbit[entry:], 0), scoring.spelling.limit
    if scoring.spelling.minus is not None:  # the negative n that the orbit or any score leads to
        least_score = int(scoring.values(first, stop).min()) if reaches_negatives(scoring) else 0
        first = min(first, max(min(lowest, least_score) or first, 1 - (limit or MOST_POINTS)))
    scores = scoring.values(first, min(reach + 1, limit or reach + 1))
    top, bottom, left = max(int(scores.max()), highest), min(int(scores.min()), lowest), min(first, lowest)

    ax = style.prepared(ax, (style.SIZE[0], 6.2))
    dot = float(np.clip(22 / len(scores) ** 0.35, 0.5, 6))
    handles = ax.plot(
        first + np.arange(len(scores)), scores, "o", label="a(n)", rasterized=len(scores) > 5000
    )
    handles[0].set(color=style.tint(style.GREY, 0.6), markersize=dot, markeredgewidth=0)
    handles.append(ax.axline((0, 0), slope=1, color=style.GREY, linewidth=0.9, linestyle="--", label="y = n"))
    if approach:
        handles.append(_draw_steps(ax, [*approach, orbit[entry]], style.INK, 1.1, top))
        handles[-1].set_label(f"orbit of {number(start)}")
        ax.plot(approach[0], approach[0], "o", color=style.INK, markerfacecolor="white", markersize=7)
    colour, loop = style.basin_colour(rank), [] if rank is None else [*orbit[entry:], orbit[entry]]
    if len(loop) > 2:
        handles.append(_draw_steps(ax, loop, colour, 2.4, top))
    else:
        handles += ax.plot(orbit[-1], orbit[-1], "o" if loop else "X", color=colour, markersize=10)
    handles[-1].set_label(f"{orbit[-1]} has no name" if rank is None else cycle_name(landscape.cycles[rank]))
    ax.set(xlim=(left - 0.025 * (reach - left), reach + 0.025 * (reach - left)))
    ax.set(ylim=(bottom - 0.03 * (top - bottom), top + 0.04 * (top - bottom)))
    LinearScale(left, reach).mark(ax.xaxis)
    LinearScale(bottom, top).mark(ax.yaxis)
    style.legend(ax, handles)
    style.caption(
        ax, f"Cobweb: {scorer.description}", _story(orbit + loop[-1:], entry, len(loop)), "n", "a(n)"
    )
    return ax


def _story(path: list[int], height: int, loop: int) -> str:
    steps = list(map(number, path))
    if len(steps) > _MOST_LISTED:
        steps[_MOST_LISTED - 5 : -2] = ["…"]
    goal = {0: "a number with no name", 2: "its fixed point"}.get(loop, "its cycle")
    remark = f"{counted(height, 'step')} to {goal}" if height or not loop else f"already on {goal}"
    return f"{' → '.join(steps)} ({remark})"


def _draw_steps(ax: Axes, path: list[int], colour: str, width: float, top: int) -> Line2D:
    """From the diagonal up or down to the score, then across to the diagonal again."""
    corners = [(path[0], path[0])]
    for n, score in pairwise(path):
        corners += [(n, score), (score, score)]
    is_busy = len(corners) > _MOST_ARROWS
    (line,) = ax.plot(*zip(*corners, strict=True), color=colour, linewidth=width / (1 + is_busy))
    ax.plot(path[:-1], path[1:], "o", color=colour, markersize=3 if is_busy else 5.5, markeredgewidth=0)
    for (x, y), (to_x, to_y) in () if is_busy else pairwise(corners):
        if abs(to_x - x) + abs(to_y - y) > top / 14:
            marker = "^" if to_y > y else "v" if to_y < y else ">" if to_x > x else "<"
            middle = (x + to_x) / 2, (y + to_y) / 2
            ax.plot(*middle, marker, color=colour, markersize=4 + 1.8 * width, markeredgewidth=0)
    return line
