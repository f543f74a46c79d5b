"""Setting plain text."""

from collections.abc import Iterable, Sequence


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def columns(rows: Iterable[Sequence[object]], align: str = "", indent: str = "") -> str:
    """Rows set in columns two spaces apart. ``align`` has ``<`` or ``>`` for each of the first columns."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = []
        for cell, width, side in zip(row, widths, align.ljust(len(widths), "<"), strict=True):
            padding = " " * (width - _width(cell))
            padded.append(padding + cell if side == ">" else cell + padding)
        lines.append(indent + "  ".join(padded).rstrip())
    return "\n".join(lines)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def loop(cycle: Sequence[int]) -> str:
    return " -> ".join(map(str, [*cycle, cycle[0]]))
