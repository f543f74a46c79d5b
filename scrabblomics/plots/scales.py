"""Axes for integers of any size. matplotlib works in floats, which end at 10^308 and blur from 10^16 on."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from scrabblomics.plots.lettering import number, power_of_ten

Floats = NDArray[np.float64]

_LONGEST_TICK = 10**7


def as_array(integers: Sequence[int]) -> NDArray[Any]:
    """Machine words where they leave room to subtract, and Python's integers otherwise."""
    try:
        array = np.array(integers, dtype=np.int64)
    except OverflowError:
        return np.array(integers, dtype=object)
    return array if array.min(initial=0) > -(2**62) and array.max(initial=0) < 2**62 else array.astype(object)


class LinearScale:
    """Places n at ``(n - origin) / 10**exponent``, which is n itself while ticks stay short."""

    def __init__(self, low: int, high: int):
        self.low, self.high = low, high
        digits = int(math.log10(max(high - low, 1)))
        size = max(-low, high)
        self.origin = 0
        if size > _LONGEST_TICK and size > 1000 * (high - low):
            self.origin = round(low, -digits - 1)
        reach = max(self.origin - low, high - self.origin)
        self.exponent = int(math.log10(reach)) // 3 * 3 if reach > _LONGEST_TICK else 0

    def __call__(self, integers: NDArray[Any]) -> Floats:
        if max(-self.low, self.high) >= 2**62:
            integers = integers.astype(object)
        return np.asarray((integers - self.origin) / 10**self.exponent, dtype=np.float64)

    def at(self, n: int) -> float:
        return float((n - self.origin) / 10**self.exponent)

    def label(self, name: str) -> str:
        if self.origin:
            name = f"{name} {'−' if self.origin > 0 else '+'} {number(abs(self.origin))}"
        return f"{name}, in units of {power_of_ten(self.exponent)}" if self.exponent else name

    def mark(self, axis: Axis) -> None:
        def text(place: float, _: int) -> str:
            return f"{place:,.10g}".replace(",", "," if abs(place) >= 10**4 else "").replace("-", "−")

        wide = not self.exponent and max(self.origin - self.low, self.high - self.origin) >= 10**5
        ticks: Any = 5 if wide and axis.axis_name == "x" else "auto"  # type: ignore[attr-defined]
        axis.set_major_locator(
            MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=not self.exponent, min_n_ticks=1)
        )
        axis.set_major_formatter(FuncFormatter(text))


class LogScale:
    """Places n at ``log10(n)``. If n can be 0 or less, 0 is at 0 and the two signs spread out from it."""

    def __init__(self, low: int, high: int):
        self.low, self.high = low, high
        decades = math.log10(max(high, 1)) + math.log10(max(-low, 1))
        self._gap = 0.0 if low > 0 else max(0.5, decades / 14)

    def __call__(self, integers: NDArray[Any]) -> Floats:
        if integers.dtype == object:
            return np.array([self.at(n) for n in integers], dtype=np.float64)
        places = np.sign(integers) * (self._gap + np.log10(np.maximum(np.abs(integers), 1)))
        return np.asarray(places, dtype=np.float64)

    def at(self, n: int) -> float:
        return (1 if n > 0 else -1) * (self._gap + math.log10(abs(n))) if n else 0.0

    def label(self, name: str) -> str:
        return f"{name} (log scale)"

    def mark(self, axis: Axis) -> None:
        bottom, top = self.at(self.low), self.at(self.high)
        least_step = (top - bottom) / 9
        step = next(s for k in range(9) for s in (10**k, 2 * 10**k, 3 * 10**k, 5 * 10**k) if s >= least_step)
        margin = 0.04 * (top - bottom) + 1e-9
        ticks = {} if self.low > 0 else {0.0: "0"}
        for exponent in range(0, int(max(-bottom, top)) + 2, step):
            for sign, prefix in ((1, ""), (-1, "−")):
                place = sign * (self._gap + exponent)
                if (sign > 0 or self.low < 0) and bottom - margin <= place <= top + margin:
                    ticks[place] = prefix + power_of_ten(exponent)
        if len(ticks) < 2:
            ticks = {bottom: number(self.low), top: number(self.high)}
        axis.set_ticks(sorted(ticks), [ticks[place] for place in sorted(ticks)])


Scale = LinearScale | LogScale


class Extent:
    """What a scale needs to know of integers that come a batch at a time."""

    def __init__(self) -> None:
        self.count = self.low = self.high = 0
        self._bit_lengths: Counter[int] = Counter()

    def add(self, batch: NDArray[Any]) -> None:
        low, high = int(batch.min()), int(batch.max())
        self.low, self.high = (min(low, self.low), max(high, self.high)) if self.count else (low, high)
        self.count += len(batch)
        if batch.dtype == object:
            self._bit_lengths.update(map(int.bit_length, batch))
        else:
            self._bit_lengths.update(dict(enumerate(np.bincount(np.frexp(batch)[1]).tolist())))

    def merge(self, other: "Extent") -> None:
        self.low = min(self.low, other.low) if self.count else other.low
        self.high = max(self.high, other.high) if self.count else other.high
        self.count += other.count
        self._bit_lengths += other._bit_lengths

    def scale(self, log: bool | None) -> Scale:
        """Unless told, a log scale when a linear one would press half of the nonzero integers flat."""
        if log is None:
            top = max(-self.low, self.high).bit_length()
            dwarfed = sum(count for bits, count in self._bit_lengths.items() if 0 < bits <= top - 6)
            log = top >= 10 and 2 * dwarfed >= self.count - self._bit_lengths[0]
        return (LogScale if log else LinearScale)(self.low, self.high)


def mark_shares(axis: Axis) -> None:
    """Label an axis in percent. The margin above 100% gets no label."""
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{share:g}%" if share <= 100 else ""))


def round_up(size: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that is at least ``size``, so that bins line up with the digits."""
    unit: int = 10 ** int(math.log10(max(size, 1)))
    return next(lead * unit for lead in (1, 2, 5, 10) if lead * unit >= size)
