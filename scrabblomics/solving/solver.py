"""From equations to a table that fits them, or to the reason that there is none."""

from scrabblomics.solving.reasons import Reason, beyond_bounds, contradiction, too_few_values
from scrabblomics.solving.search import Bounds, Search
from scrabblomics.solving.solution import Solution
from scrabblomics.solving.system import System
from scrabblomics.support.errors import InputError
from scrabblomics.support.integers import as_integer
from scrabblomics.tables.table import MAX_VALUE, LetterTable

NO_BOUNDS = Bounds(-MAX_VALUE, MAX_VALUE, distinct=False)


def checked_bounds(least: int | None, most: int | None, distinct: bool) -> Bounds:
    """What the user asks of the values, within what a table can hold."""
    least = -MAX_VALUE if least is None else as_integer(least, "the least value")
    most = MAX_VALUE if most is None else as_integer(most, "the greatest value")
    if least > MAX_VALUE or most < -MAX_VALUE:
        raise InputError(f"the values of a table lie from {-MAX_VALUE:,} to {MAX_VALUE:,}")
    if least > most:
        raise InputError("the least value is more than the greatest")
    return Bounds(max(least, -MAX_VALUE), min(most, MAX_VALUE), bool(distinct))


def solved(system: System, bounds: Bounds) -> Solution:
    numbers = [one.n for one in system.equations]

    def failed(reason: Reason, solvable: bool | None = False) -> Solution:
        return Solution(
            solvable, None, numbers, system.spelling, reason=reason.text, combination=reason.combination
        )

    if reason := contradiction(system, bounds.distinct) or too_few_values(system, bounds):
        return failed(reason)
    search = Search(system)
    found = search.any(bounds, thorough=False)
    if not found.values and (reason := beyond_bounds(system, bounds)):
        return failed(reason)
    if not found.values and not found.is_proved:
        found = search.any(bounds, thorough=True)
    if not found.values and found.is_proved:
        text = f"whole values exist, but a complete search shows that there are no {bounds.description}"
        return failed(Reason(text, []))
    if not found.values:
        text = f"whole values exist, and there may be {bounds.description}, but the search ran out of steps"
        return failed(Reason(text, []), None)
    values, is_smallest = search.smaller(found.values, bounds)
    table = dict(zip(system.tiles, values, strict=True))
    score = LetterTable(table, lang=system.spelling.lang).score
    if not bounds.allow(values) or any(score(one.name) != one.target for one in system.equations):
        raise AssertionError(f"the table {table} fails its check; this is a fault in Scrabblomics")
    free = [tile for at, tile in enumerate(system.tiles) if any(move[at] for move in system.solutions.moves)]
    return Solution(True, table, numbers, system.spelling, free, is_smallest)
