"""How long a backtracking matcher can take over a pattern, at worst."""

from bisect import bisect_right

from scrabblomics.text.syntax import Choice, Irregular, Node, Repeat, Series, Test

_ENDLESS = 10**12
_LONGEST_TEXT = 10**6


def longest_text(tree: Node, steps: int) -> int:
    """The length up to which every search surely ends within so many steps; -1 if there is none."""
    return bisect_right(range(_LONGEST_TEXT), steps, key=lambda n: (n + 1) * sum(_effort(tree, n))) - 1


def _effort(tree: Node, length: int) -> tuple[int, int]:
    """Bounds on the ways in which the tree matches at one place, and on the steps to try them all."""
    match tree:
        case Test():
            ways, steps = 1, 1
        case Series(parts):
            ways, steps = 1, 1
            for part in parts:
                part_ways, part_steps = _effort(part, length)
                ways, steps = min(ways * part_ways, _ENDLESS), steps + ways * part_steps
        case Repeat(part, least, most):
            part_ways, part_steps = _effort(part, length)
            # Past the least, only the last round may be empty.
            spare = length + 1 if most is None else min(most - least, length + 1)
            rounds = least + spare
            ways = spare + 1 if part_ways == 1 else 2 * part_ways ** min(rounds, 40)
            steps = (rounds + ways) * part_steps
        case Choice(parts) | Irregular(_, parts):
            efforts = [_effort(part, length) for part in parts]
            ways, steps = max(1, sum(w for w, _ in efforts)), 1 + sum(s for _, s in efforts)
            if isinstance(tree, Irregular) and tree.one_way:
                ways, steps = 1, steps + ways + (0 if parts else length // 8)
    return min(ways, _ENDLESS), min(steps, _ENDLESS)


def unrolled_size(tree: Node) -> int:
    """The size of the tree with every repeat written out as often as it must match, and once more."""
    match tree:
        case Test():
            return 1
        case Repeat(part, least):
            return (least + 1) * unrolled_size(part)
        case _:
            return 1 + sum(map(unrolled_size, tree.parts))
