"""a(n) against the line y = n, with one orbit."""

from itertools import chain, dropwhile, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from scrabblomics.analysis.answers import counted_range
from scrabblomics.analysis.orbits import orbit_of
from scrabblomics.analysis.proof import reaches_negatives
from scrabblomics.plots import style
from scrabblomics.plots.landscape import cycle_name, survey
from scrabblomics.plots.lettering import PLAIN, number
from scrabblomics.plots.scales import LinearScale
from scrabblomics.scorer import Scorer, given_or_default
from scrabblomics.support.errors import LimitError, Remedy
from scrabblomics.support.integers import as_integer, brief
from scrabblomics.support.layout import counted

MOST_POINTS = 10**6

_STARTS_TRIED = 1000
_MOST_LISTED = 12
_MOST_ARROWS = 80
_MOST_IN_LEGEND = 8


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
    # A range that the user gave may leave out cycles that the orbit does not reach.
    shown = {
        other: cycle
        for other, cycle in enumerate(landscape.cycles)
        if other == rank or below is None or max(cycle) < stop
    }
    marked = [*approach, *orbit[entry:], *chain(*shown.values())]
    highest = max(*marked, 1)
    reach = max(stop - 1, highest)
    lowest, limit = min(*marked, 0), scoring.spelling.limit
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
        handles.append(_draw_steps(ax, [*approach, orbit[entry]], style.INK, 1.1, top - bottom))
        handles[-1].set_label(f"orbit of {number(start)}")
        ax.plot(approach[0], approach[0], "o", color=style.INK, markerfacecolor="white", markersize=7)
    loop = [] if rank is None else [*orbit[entry:], orbit[entry]]
    if rank is None:
        label = f"{number(orbit[-1])} has no name"
        handles += ax.plot(orbit[-1], orbit[-1], "X", color=style.GREY, markersize=10, label=label)
    handles += _draw_cycles(ax, shown, rank, loop, top - bottom)
    _label_fixed_points(ax, shown, orbit, reach - left, top - bottom)
    ax.set(xlim=(left - 0.025 * (reach - left), reach + 0.025 * (reach - left)))
    ax.set(ylim=(bottom - 0.03 * (top - bottom), top + 0.04 * (top - bottom)))
    LinearScale(left, reach).mark(ax.xaxis)
    LinearScale(bottom, top).mark(ax.yaxis)
    style.legend(ax, handles)
    style.caption(
        ax, f"Cobweb: {scorer.description}", _story(orbit + loop[-1:], entry, len(loop)), "n", "a(n)"
    )
    return ax


def _draw_cycles(
    ax: Axes, cycles: dict[int, list[int]], reached: int | None, loop: list[int], height: int
) -> list[Line2D]:
    """Each in the colour of its rank, and the orbit's own heaviest. Returns what the legend should list."""
    lines = {}
    for rank, cycle in sorted(cycles.items(), key=lambda item: (item[0] != reached, len(item[1]) == 1)):
        colour = style.basin_colour(rank)
        if len(cycle) == 1:
            (line,) = ax.plot(cycle, cycle, "o", color=colour, markeredgecolor="white", zorder=4)
            line.set_markersize(11 if len(cycles) <= _MOST_IN_LEGEND or rank == reached else 8)
        else:
            path = loop if rank == reached else [*cycle, cycle[0]]
            line = _draw_steps(ax, path, colour, 2.4 if rank == reached else 1.6, height)
        line.set_label(cycle_name(cycle))
        lines[rank] = line
    if len(lines) <= _MOST_IN_LEGEND:
        return list(lines.values())
    listed = [rank for rank in lines if rank == reached or len(cycles[rank]) > 1][:_MOST_IN_LEGEND]
    handles = [lines[rank] for rank in listed]
    for noun, is_fixed in (("fixed point", True), ("cycle", False)):
        ranks = {rank for rank, cycle in cycles.items() if (len(cycle) == 1) == is_fixed}
        if rest := ranks.difference(listed):
            label = counted(len(rest), "other " * (rest != ranks) + noun)
            handles.append(Line2D([], [], color=style.GREY, label=label))
            handles[-1].set(marker="o" * is_fixed, linestyle="" if is_fixed else "-")
    return handles


def _label_fixed_points(
    ax: Axes, cycles: dict[int, list[int]], orbit: list[int], width: int, height: int
) -> None:
    """As many as keep clear of each other, on the side of the diagonal where the orbit passes less."""
    across, up = style.room(ax)
    fixed = {cycle[0]: rank for rank, cycle in cycles.items() if len(cycle) == 1}
    falls = sum(
        1 if score < n else -1
        for n, score in pairwise(orbit)
        for point in fixed
        if min(n, score) <= point <= max(n, score)
    )
    offset, corner = ((-6, 4), ("right", "bottom")) if falls >= 0 else ((7, -5), ("left", "top"))
    last = None
    for n, rank in fixed.items():
        if last is None or (n - last) * up / height > 13 or (n - last) * across / width > 30:
            last = n
            label = ax.annotate(number(n), (n, n), offset, textcoords="offset points", zorder=5, **PLAIN)
            label.set(ha=corner[0], va=corner[1], size=style.TEXT_POINTS, weight="bold")
            label.set_color(style.shade(style.basin_colour(rank)))
            label.set_path_effects([withStroke(linewidth=3, foreground="white")])


def _story(path: list[int], height: int, loop: int) -> str:
    steps = list(map(number, path))
    if len(steps) > _MOST_LISTED:
        steps[_MOST_LISTED - 5 : -2] = ["…"]
    goal = {0: "a number with no name", 2: "its fixed point"}.get(loop, "its cycle")
    remark = f"{counted(height, 'step')} to {goal}" if height or not loop else f"already on {goal}"
    return f"{' → '.join(steps)} ({remark})"


def _draw_steps(ax: Axes, path: list[int], colour: str, width: float, height: int) -> Line2D:
    """From the diagonal up or down to the score, then across to the diagonal again."""
    corners = [(path[0], path[0])]
    for n, score in pairwise(path):
        corners += [(n, score), (score, score)]
    is_busy = len(corners) > _MOST_ARROWS
    (line,) = ax.plot(*zip(*corners, strict=True), color=colour, linewidth=width / (1 + is_busy))
    ax.plot(path[:-1], path[1:], "o", color=colour, markersize=3 if is_busy else 5.5, markeredgewidth=0)
    for (x, y), (to_x, to_y) in () if is_busy else pairwise(corners):
        if abs(to_x - x) + abs(to_y - y) > height / 14:
            marker = "^" if to_y > y else "v" if to_y < y else ">" if to_x > x else "<"
            middle = (x + to_x) / 2, (y + to_y) / 2
            ax.plot(*middle, marker, color=colour, markersize=4 + 1.8 * width, markeredgewidth=0)
    return line
