"""The iteration graph: a band for each basin, with its cycle on the left and a column for each height."""

from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import networkx
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from scrabblomics.plots import style
from scrabblomics.plots.graph_layout import Band, lay_out
from scrabblomics.plots.landscape import basins, cycle_name
from scrabblomics.plots.lettering import PLAIN, is_settable
from scrabblomics.scorer import Scorer, given_or_default
from scrabblomics.support.errors import check_type

# Lengths are in ems of the labels unless they say otherwise.
_DIGIT = 0.64
_ROW = 1.62
_LOOP = 1.5
_EDGE = 3.6
_CYCLE_SCALE = 1.25
_NAME_LETTER = 0.57
_LONGEST_NAME = 36
_HEADING_ROWS = 1.5
_SMALLEST_POINTS, _LARGEST_POINTS = 5.5, 12.0
_LARGEST_FIGURE = 20.0
_MARGINS = (0.5, 1.8)  # inches of a figure that are not axes

Point = tuple[float, float]


@dataclass(frozen=True)
class _Basin:
    heading: str
    colour: str
    band: Band
    is_cycle: bool


@dataclass(frozen=True)
class _Metrics:
    """The size of the labels in points, and of their em in columns and in rows."""

    points: float
    x: float
    y: float
    digits: int
    is_labelled: bool

    def reach(self, scale: float = 1.0) -> float:
        """From the middle of a node to its side, in columns."""
        return self.x * (scale * (_DIGIT * self.digits / 2 + 0.3) if self.is_labelled else 0.2 * (scale > 1))


def graph(scorer: Scorer | None = None, below: int | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw n -> a(n): every cycle, and the orbits of ``0 <= n < below`` laid out by height.

    By default the range holds every score of n < 1000. Past 10,000 the orbits start from the scores of the
    range. Where labels would be too small to read, the numbers are dots.
    """
    scorer = given_or_default(scorer)
    check_type(ax, Axes | None, "matplotlib's Axes")
    found = basins(scorer, below)
    shown = [
        _Basin(cycle_name(cycle), style.basin_colour(rank), lay_out(found.graph, cycle), True)
        for rank, cycle in enumerate(found.cycles)
    ]
    if unnamed := sorted(n for n, edges in found.graph.out_degree if not edges):
        shown.append(_Basin("no name", style.basin_colour(None), lay_out(found.graph, unnamed), False))
    names = {n: scorer.name(n) for n in chain(*found.cycles)}
    if not all(len(name) <= _LONGEST_NAME and is_settable(name) for name in names.values()):
        names = {}

    digits = max(2, len(str(min(found.graph))), len(str(max(found.graph))))
    columns = max(len(basin.band.columns) for basin in shown)
    rows = sum(basin.band.depth + _HEADING_ROWS + 0.7 for basin in shown)
    side = _DIGIT * digits + _LOOP + 2 + _NAME_LETTER * max(map(len, names.values()), default=0)
    ems = side + (columns - 0.4) * (_DIGIT * digits + _EDGE), rows * _ROW
    size = _figure_size(*ems)
    across, up = style.room(ax) if ax else (72 * (size[0] - _MARGINS[0]), 72 * (size[1] - _MARGINS[1]))
    ax = style.prepared(ax, size)
    points = min(_LARGEST_POINTS, across / ems[0], up / ems[1])
    is_labelled = points >= _SMALLEST_POINTS
    if not is_labelled:
        points, side, names = min(9.0, up / len(shown) / 4), 2.5, {}
    em = (columns - 0.4) / (across / points - side)
    heading_rows = _HEADING_ROWS
    if not is_labelled:  # headings keep their size while rows shrink
        depth = sum(basin.band.depth for basin in shown)
        heading_rows = depth / (up / (2.4 * points) - len(shown)) / 1.4
        rows = depth + 1.4 * heading_rows * len(shown)
    metrics = _Metrics(points, em, rows * points / up, digits, is_labelled)

    top, gap = 0.0, rows - sum(basin.band.depth + heading_rows for basin in shown)
    for basin in shown:
        bottom = top + heading_rows + basin.band.depth + gap / len(shown) / 2
        ax.axhspan(top, bottom, color=style.tint(basin.colour, 0.06), linewidth=0, zorder=0)
        corner = (0.5 - side if is_labelled else 1) * em, top + 0.6 * heading_rows
        _text(ax, corner, basin.heading, points, color=style.shade(basin.colour), weight="bold", ha="left")
        places = {
            n: (float(height), top + heading_rows + basin.band.rows[n])
            for height, column in enumerate(basin.band.columns)
            for n in column
        }
        _draw_trees(ax, found.graph, basin, places, metrics)
        _draw_roots(ax, basin, places, names, metrics)
        top = bottom + gap / len(shown) / 2

    ax.set(xlim=(-side * em, columns - 0.4), ylim=(rows, 0), yticks=[])
    ticks = MaxNLocator(40 if is_labelled else 12, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
    ax.set_xticks([tick for tick in ticks.tick_values(0, max(1, columns - 1)) if 0 <= tick < columns])
    ax.spines[["left", "bottom"]].set_visible(False)
    other = "other " * bool(found.cycles)
    verdict = (
        f"Proved: there are no {other}cycles"
        if scorer.exact
        else f"Searched only: there may be {other}cycles"
    )
    style.caption(
        ax,
        f"Iteration graph: {scorer.description}",
        f"{found.description} under n → a(n). {verdict}.",
        "height: steps to reach the cycle" + " or a number with no name" * bool(unnamed),
        "",
    )
    return ax


def _figure_size(across: float, up: float) -> tuple[float, float]:
    """Inches for a drawing of so many ems: small graphs get large labels, and huge ones get dots."""
    largest = min(
        (_LARGEST_FIGURE - margin) * 72 / ems for margin, ems in zip(_MARGINS, (across, up), strict=True)
    )
    if largest < _SMALLEST_POINTS + 0.2:
        return 11.0, 8.0
    points = min(largest, 11.0 if across < 60 and up < 50 else 9.0)
    return max(style.SIZE[0], across * points / 72 + _MARGINS[0]), max(4.0, up * points / 72 + _MARGINS[1])


def _text(ax: Axes, at: Point, text: str, points: float, **look: Any) -> None:
    ax.text(at[0], at[1], text, size=points, va="center_baseline", in_layout=False, zorder=4, **PLAIN, **look)


def _draw_trees(
    ax: Axes, edges: networkx.DiGraph, basin: _Basin, places: dict[int, Point], metrics: _Metrics
) -> None:
    numbers = list(chain(*basin.band.columns[1:]))
    line, head = style.tint(basin.colour, 0.62), 0.42 * metrics.x * metrics.is_labelled
    curves, heads = [], set()
    for n in numbers:
        (x, y), (to_x, to_y) = places[n], places[next(edges.successors(n))]
        tip = to_x + metrics.reach(1 if to_x else _CYCLE_SCALE) + head / 2
        start, end = x - metrics.reach(), tip + head / 2
        bend = 0.3 * (start - end)
        corners = [(x, y), (start, y), (start - bend, y), (end + bend, to_y), (end, to_y)]
        curves.append(Path(corners, [Path.MOVETO, Path.LINETO, *[Path.CURVE4] * 3]))
        heads.add((tip, to_y))
    width = metrics.points / 11 if metrics.is_labelled else 0.4
    ax.add_collection(
        PathCollection(curves, facecolor="none", edgecolor=line, linewidth=width), autolim=False
    )
    if not metrics.is_labelled:
        _marks(ax, [places[n] for n in numbers], "o", 1.6, basin.colour)
        return
    _marks(ax, sorted(heads), "<", 0.46 * metrics.points, style.tint(basin.colour, 0.8))
    box = {"boxstyle": "round,pad=0.18,rounding_size=0.45", "fc": "white", "ec": line, "lw": 0.7 * width}
    for n in numbers:
        _text(ax, places[n], _padded(n, metrics), metrics.points, color=style.INK, ha="center", bbox=box)


def _draw_roots(
    ax: Axes, basin: _Basin, places: dict[int, Point], names: dict[int, str], metrics: _Metrics
) -> None:
    roots, colour = basin.band.columns[0], basin.colour
    points, reach = _CYCLE_SCALE * metrics.points, metrics.reach(_CYCLE_SCALE)
    left = -reach - _LOOP * metrics.x
    if metrics.is_labelled:
        box = {"boxstyle": "round,pad=0.24,rounding_size=0.55", "fc": colour, "lw": 0}
        for n in roots:
            _text(
                ax,
                places[n],
                _padded(n, metrics),
                points,
                color=style.ink_on(colour),
                weight="bold",
                ha="center",
                bbox=box,
            )
            if n in names:
                beside = left - 0.4 * metrics.x, places[n][1]
                _text(ax, beside, names[n], metrics.points, color=style.INK, style="italic", ha="right")
    else:
        _marks(ax, [places[n] for n in roots], "o", 4, colour)
    if not basin.is_cycle:
        return
    rows = [places[n][1] for n in roots]
    clear = 0.76 * _CYCLE_SCALE * metrics.y
    arrows = [Path([(0, y + clear), (0, to - clear)]) for y, to in pairwise(rows) if metrics.is_labelled]
    if not metrics.is_labelled:
        ax.plot([0, 0], [rows[0], rows[-1]], color=colour, linewidth=1.5)
    # The way back from the last member to the first, which for a fixed point is a small loop.
    last, first, side = rows[-1] + 0.42 * metrics.y, rows[0] - 0.42 * metrics.y, -reach - 0.1 * metrics.x
    bend = min(0.9 * metrics.y, (last - first) / 2)
    turn = left + 0.6 * metrics.x
    corners = [(side, last), (turn, last), (left, last), (left, last - bend), (left, first + bend)]
    corners += [(left, first), (turn, first), (side, first)]
    line, curve = Path.LINETO, Path.CURVE3
    arrows.append(Path(corners, [Path.MOVETO, line, curve, curve, line, curve, curve, line]))
    for path in arrows:
        arrow = FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=0.95 * metrics.points, zorder=3)
        arrow.set(color=colour, linewidth=metrics.points / 7, in_layout=False)
        ax.add_artist(arrow)


def _marks(ax: Axes, places: list[Point], marker: str, points: float, colour: object) -> None:
    if places:
        ax.plot(*zip(*places, strict=True), marker, markersize=points, markeredgewidth=0, color=colour)


def _padded(n: int, metrics: _Metrics) -> str:
    """Every node gets the same width, so that edges meet it. A space is half as wide as a digit."""
    padding = " " * (metrics.digits - len(str(n)))
    return f"{padding}{n}{padding}".replace("-", "−")
