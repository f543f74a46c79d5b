"""The look that all figures share, set on each artist so that matplotlib's settings stay untouched."""

import io
import math
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import offset_copy
from matplotlib.typing import ColorType

from scrabblomics.plots.lettering import FONT, width, with_fonts, wrapped
from scrabblomics.support.errors import check_type

# The colour-blind-safe palette of Okabe and Ito, then four of Paul Tol's "muted" colours.
BLUE, RED = "#0072b2", "#d55e00"
_BASINS = (BLUE, RED, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#999933", "#882255", "#117733")
INK, GREY, FAINT = "#1d2329", "#5b6670", "#e4e8ec"

SIZE = (7.2, 4.7)
DPI = 180
TEXT_POINTS = 10.5


class _OwnAxes(Axes):
    """Jupyter shows these as their figure, although pyplot knows nothing of it."""

    def _repr_png_(self) -> bytes:
        return image(self, "png", dpi=100)


def prepared(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The axes to draw on, in our style."""
    check_type(ax, Axes | None, "matplotlib's Axes")
    if ax is None:
        figure = Figure(size, dpi=DPI, facecolor="white", layout="constrained")
        FigureCanvasAgg(figure)
        figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.14)
        ax = figure.add_subplot(axes_class=_OwnAxes)
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(which="both", colors=GREY, labelsize=TEXT_POINTS - 0.5)
    ax.set_axisbelow(True)
    ax.grid(False)
    return ax


def room(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes in points, until the figure is laid out."""
    return 72 * ax.bbox.width / ax.figure.dpi, 72 * ax.bbox.height / ax.figure.dpi


def caption(ax: Axes, title: str, subtitle: str, x: str, y: str) -> None:
    """Set the title, the line under it and the axis labels, wrapped to the room there is."""
    across, up = room(ax)
    points = TEXT_POINTS * min(1.4, max(0.8, across / 430))
    text, font = _fitted(subtitle, points, 1.05 * across, 3)
    ax.annotate(text, (0, 1), (0, 9), "axes fraction", "offset points", color=GREY, va="bottom", **font)
    pad = 17 + 1.25 * points * len(text.splitlines())
    ax.set_title("", loc="center", y=1, pad=pad).set(x=0, ha="left", color=INK, size=1.3 * points)
    set_title(ax, title)
    for axis, label, length in ((ax.xaxis, x, across), (ax.yaxis, y, up)):
        text, font = _fitted(label, TEXT_POINTS + 0.5, length, 2)
        axis.set_label_text(text, color=INK, **font)


def set_title(ax: Axes, title: str) -> None:
    """Put another title in the place that ``caption`` has made."""
    text, font = _fitted(title, float(ax.title.get_fontsize()), 1.05 * room(ax)[0], 3, "bold")
    ax.title.set(text=text, **font)


def _fitted(
    text: str, points: float, length: float, most_lines: int, weight: str = "normal"
) -> tuple[str, dict[str, Any]]:
    """A text wrapped to a length, and the keywords under which it stays text."""
    text, families = with_fonts(text)
    # A fallback font seldom has a bold face, and matplotlib would complain.
    font = FontProperties(family=families, size=points, weight=weight if len(families) == 1 else "normal")
    lines = wrapped(text, font, length, most_lines)
    return "\n".join(lines), {"fontproperties": font, "parse_math": False, "usetex": False}


def legend(ax: Axes, handles: Sequence[Artist]) -> None:
    """Under the label of the x axis, where it hides no data, in as many columns as fit."""
    font = FontProperties(family=[FONT], size=TEXT_POINTS)
    labels = [_fitted(str(handle.get_label()), TEXT_POINTS, room(ax)[0], 1) for handle in handles]
    widest = max(width(text, own["fontproperties"]) for text, own in labels) + 2.5 * TEXT_POINTS
    lines = math.ceil(len(handles) / max(1, 1.15 * room(ax)[0] // widest))
    drawn = ax.legend(
        handles=handles,
        labels=["?"] * len(handles),  # matplotlib would drop one that begins with an underscore
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=offset_copy(ax.transAxes, ax.figure.figure, y=-38, units="points"),
        ncols=math.ceil(len(handles) / lines),
        prop=font,
        labelcolor=INK,
        frameon=False,
        borderpad=0,
        handlelength=1.3,
        handletextpad=0.5,
        columnspacing=1.4,
    )
    for entry, (text, own) in zip(drawn.get_texts(), labels, strict=True):
        entry.set(text=text, **own)


def colour_bar(ax: Axes, colours: ScalarMappable, label: str) -> Colorbar:
    bar = ax.figure.colorbar(colours, cax=ax.inset_axes((1.025, 0, 0.025, 1)))
    text, families = with_fonts(label)
    font = FontProperties(family=families, size=TEXT_POINTS)
    lines = wrapped(text, font, room(ax)[1], 2)
    bar.set_label("\n".join(lines), fontproperties=font, color=INK, parse_math=False, usetex=False)
    bar.ax.tick_params(which="both", colors=GREY, labelsize=TEXT_POINTS - 1)
    bar.ax.spines[:].set_visible(False)
    return bar


def basin_colour(rank: int | None) -> str:
    """The colour of the cycle of that rank in every figure; None is for orbits that leave the names."""
    if rank is None:
        return GREY
    # Past the palette, its colours come again darker and then lighter, so that 30 basins all differ.
    turn, colour = rank // len(_BASINS) % 3, _BASINS[rank % len(_BASINS)]
    red, green, blue = tint(colour, 0.55) if turn == 2 else (0.55 * part for part in to_rgb(colour))
    return to_hex((red, green, blue)) if turn else colour


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def shade(colour: str) -> tuple[float, float, float]:
    """Dark enough for text on white."""
    red, green, blue = (part * min(1, 0.38 / _brightness(colour)) for part in to_rgb(colour))
    return red, green, blue


def ink_on(colour: ColorType) -> str:
    return INK if _brightness(colour) > 0.55 else "white"


def _brightness(colour: ColorType) -> float:
    red, green, blue = to_rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def image(ax: Axes, form: str, dpi: int = DPI) -> bytes:
    """The figure as png, svg or pdf, with no date or random id, so that equal figures are equal files."""
    figure, file = ax.figure.figure, io.BytesIO()
    assert isinstance(figure, Figure)
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(form)
    with matplotlib.rc_context({"svg.hashsalt": "scrabblomics"}):
        figure.savefig(file, format=form, dpi=dpi, metadata=undated)
    return file.getvalue()
