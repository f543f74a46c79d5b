"""What a user takes away. Each file comes with the command that writes the same."""

import io
import json
import zipfile
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from matplotlib.axes import Axes

from scrabblomics import InputError, LimitError, analyze, plots, sequence, write_report
from scrabblomics.support.textfiles import MEGABYTE
from scrabblomics.tables.table import LetterTable
from scrabblomics.web import internals
from scrabblomics.web.questions.asked import TABLE_FILE, Asked, Parts
from scrabblomics.web.wording import REMEDIES, in_words

MOST_BYTES = 32 * MEGABYTE
FIGURES = ("histogram", "density", "cobweb", "grid", "terms", "graph")
_BASINS = "attractor(n)"
_SCREEN_DPI = 160


class _Limited(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MOST_BYTES:
            raise LimitError(
                f"the file would pass {MOST_BYTES // MEGABYTE} MB; the command line can write it"
            )
        return super().write(data)


def _file(name: str, content: bytes, command: str | None) -> tuple[str, object]:
    return "file", {"name": name, "content": b64encode(content).decode(), "command": command}


def picture(ax: Axes) -> dict[str, Any]:
    """A figure to show in the page."""
    png = internals.image(ax, "png", _SCREEN_DPI)
    return {"png": b64encode(png).decode(), "title": " ".join(ax.get_title().split())}


def _drawn(asked: Asked, form: str) -> tuple[Axes, str, str]:
    """The figure of a scoring, or of the terms asked for; the name of its file; and its command."""
    kind = asked.choice("figure", (*FIGURES, "sequence"))
    name = f"{kind}.{form}"
    if kind == "sequence":
        ax = plots.terms(asked.sequence(), asked.how_many, asked.integer("from"))
        return ax, name, f"{asked.sequence_command('plot', 'terms')} -o {name}"
    scorer, runner = asked.scorer, asked.runner
    below = asked.integer("bound") if kind in ("histogram", "density") else None
    drawings: dict[str, Callable[[], Axes]] = {
        "histogram": lambda: plots.histogram(scorer, below),
        "density": lambda: plots.density(scorer, below, runner=runner),
        "cobweb": lambda: plots.cobweb(scorer),
        "grid": lambda: plots.grid(sequence(_BASINS, scorer, runner=runner)),
        "terms": lambda: plots.terms(sequence("a(n)", scorer, runner=runner)),
        "graph": lambda: plots.graph(scorer),
    }
    command = asked.command("plot", kind, formula=_BASINS if kind == "grid" else None, below=below)
    return drawings[kind](), name, f"{command} -o {name}"


def shown_figure(asked: Asked) -> Parts:
    ax, _, command = _drawn(asked, "png")
    yield "picture", picture(ax) | {"command": command}


def figure(asked: Asked) -> Parts:
    form = asked.choice("form", ("png", "svg", "pdf"))
    ax, name, command = _drawn(asked, form)
    yield _file(name, internals.image(ax, form), command)


def table(asked: Asked) -> Parts:
    """As JSON, the one form that holds every kind of tile."""
    if not isinstance(asked.table, LetterTable):
        raise InputError(f"the table {asked.table.name} scores whole words, so it has no tiles to save")
    text = json.dumps(dict(sorted(asked.table.values.items())), ensure_ascii=False, indent=1)
    yield _file(TABLE_FILE, f"{text}\n".encode(), None)


def bfile(asked: Asked) -> Parts:
    terms, file = asked.sequence(), _Limited()
    for note in internals.write_bfile_to(
        file, terms, asked.how_many, asked.integer("from"), remedies=REMEDIES
    ):
        yield "note", note
    name = internals.bfile_name(terms)
    yield _file(name, file.getvalue(), f"{asked.sequence_command('bfile')} -o {name}")


def csv(asked: Asked) -> Parts:
    terms, file = asked.sequence(), _Limited()
    stream = terms.stream(asked.how_many, asked.integer("from"))
    file.write(b"n,a(n)\n")
    index = stream.offset
    for batch in stream:
        file.write(internals.csv_lines(index, batch))
        index += len(batch)
    if stream.ending:
        yield "note", in_words(stream.ending)
    yield _file("terms.csv", file.getvalue(), asked.sequence_command("terms", format="csv"))


def report(asked: Asked) -> Parts:
    """The page alone, or the whole folder."""
    form, below = asked.choice("form", ("html", "zip")), asked.integer("bound")
    with TemporaryDirectory() as folder:
        page = write_report(analyze(asked.scorer, below, runner=asked.runner), folder)
        content = page.read_bytes() if form == "html" else _zipped(page.parent)
    yield _file(f"report.{form}", content, f"{asked.command('analyze', below=below)} -o report")


def _zipped(folder: Path) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.iterdir()):
            archive.write(path, f"report/{path.name}")
    return file.getvalue()
