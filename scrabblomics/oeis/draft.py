"""The data lines of a new OEIS entry, in internal format."""

import html
import json
import warnings
from collections.abc import Iterator
from itertools import chain

from scrabblomics.formula.syntax import A_NUMBER
from scrabblomics.oeis.arguments import options_of, own_values, without_defaults
from scrabblomics.oeis.bfile import DEFAULT_TERMS, LONGEST_LINE, command_for
from scrabblomics.oeis.compare import compare
from scrabblomics.oeis.identify import ENOUGH_TERMS, possible_starts
from scrabblomics.sequences.sequence import Sequence
from scrabblomics.support.endings import Ending
from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.integers import exact, to_decimal
from scrabblomics.support.layout import counted

_NO_NUMBER_YET = "A000000"
_DATA_WIDTH = 260
_LINE_WIDTH = 69
_FEWEST_TERMS = 4
#: The length of the b-file where each term is a search of its own.
_SEARCHED_TERMS = 1000
_MOST_COMPARED = 2000
_MOST_NAMES_SHOWN = 200


def draft(
    sequence: Sequence,
    count: int | None = None,
    first: int | None = None,
    *,
    a_number: str | None = None,
    name: str | None = None,
    author: str | None = None,
) -> str:
    """The terms, offset, keywords, b-file link and program of a new entry, in internal format.

    ``count`` is the length of the b-file, and ``first`` the offset. The name and the author are yours to
    give. It is a warning if the catalog has the sequence already, or if the terms end early.

    >>> from scrabblomics import sequence
    >>> draft(sequence("2*a(n)")).splitlines()[1][:30]
    '%S A000000 26,6,12,16,14,20,20'
    """
    text, cautions, _ = drafted(sequence, count, first, a_number, name, author)
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    return text


def drafted(
    sequence: Sequence,
    count: int | None,
    first: int | None,
    a_number: str | None,
    name: str | None,
    author: str | None,
) -> tuple[str, list[str], str | None]:
    """The draft, its warnings, and the command for the b-file that it links, if it links one."""
    a_number = a_number or (sequence.name if A_NUMBER.fullmatch(sequence.name) else _NO_NUMBER_YET)
    if not A_NUMBER.fullmatch(a_number):
        raise InputError(f"{quoted(a_number)} is not an A-number, which is an A and six digits")
    a_number, name, author = a_number.upper(), _one_line(name), _one_line(author)
    sequence.definition.check_numbers("a draft")
    tree = sequence.definition.tree
    if count is None:
        count = _SEARCHED_TERMS if sequence.definition.seeks_numbers else DEFAULT_TERMS
    first = sequence.offset if first is None else first
    terms, ending = _b_file_terms(sequence, count, first)
    if not terms:
        raise InputError(f"there are no terms to draft: {ending.reason if ending else 'they are too long'}")
    shown = _data(terms)
    is_finite, has_b_file = bool(ending and ending.final), len(terms) > len(shown)
    keywords = {
        "nonn": min(terms) >= 0,
        "sign": min(terms) < 0,
        "word": True,
        "base": bool(tree and any(function.is_decimal for function in tree.functions())),
        "fini": is_finite,
        "full": is_finite and not has_b_file,
    }
    lines = [("I", ""), *zip("STU", _wrapped(shown), strict=False), *([("N", name)] if name else [])]
    if has_b_file:
        title = f"Table of n, a(n) for n = {to_decimal(first)}..{to_decimal(first + len(terms) - 1)}"
        link = f'<a href="/{a_number}/b{a_number[1:]}.txt">{title}</a>'
        lines.append(
            ("H", f"{html.escape(author.replace('_', ''), quote=False)}, {link}" if author else link)
        )
    lines += [("o", line) for line in ("(Python)", *_program(sequence, len(shown), first))]
    lines.append(("K", ",".join(keyword for keyword, applies in keywords.items() if applies)))
    above_one = next((position for position, term in enumerate(terms, 1) if abs(term) > 1), 1)
    lines += [("O", f"{to_decimal(first)},{above_one}"), *([("A", author)] if author else [])]
    text = "".join(f"%{tag} {a_number} {content}".rstrip() + "\n" for tag, content in lines)
    cautions = [
        *_in_catalog(terms, len(shown), first, bool(ending)),
        *_cautions(sequence, len(terms), count, ending),
    ]
    return text, cautions, command_for(sequence, len(terms), first) if has_b_file else None


def _one_line(text: str | None) -> str:
    line = " ".join((text or "").split())
    if not line.isprintable():
        raise InputError(f"{quoted(line)} has a control character")
    return line


def _b_file_terms(sequence: Sequence, count: int, first: int) -> tuple[list[int], Ending | None]:
    """One more term is asked for than is kept, to learn whether the list ends just there."""
    if count < 1:
        raise InputError("the number of terms must be at least 1")
    stream, terms = sequence.stream(count + 1, first), list[int]()
    for index, term in enumerate(chain.from_iterable(stream), first):
        if len(terms) == count or len(f"{to_decimal(index)} {to_decimal(term)}") > LONGEST_LINE:
            break
        terms.append(term)
    return terms, stream.ending


def _data(terms: list[int]) -> list[str]:
    shown, width = list[str](), -1
    for text in map(to_decimal, terms):
        width += len(text) + 1
        if width > _DATA_WIDTH and len(shown) >= _FEWEST_TERMS:
            break
        shown.append(text)
    return shown


def _wrapped(terms: list[str]) -> list[str]:
    """The lines %S and %T as far as they fit, and the rest for %U."""
    lines = [""]
    for term in terms:
        if lines[-1] and len(lines) < 3 and len(lines[-1]) + len(term) + 1 > _LINE_WIDTH:
            lines.append("")
        lines[-1] += term + ","
    return [*lines[:-1], lines[-1].removesuffix(",")]


def _program(sequence: Sequence, count: int, first: int) -> list[str]:
    options = {} if A_NUMBER.fullmatch(sequence.name) else options_of(sequence)
    if options and (values := own_values(sequence.scorer.scoring.table)):
        options["table"] = values  # a reader has no access to the author's file
    if options and (names := _own_names(sequence)):
        options["lang"] = names
    written = {option: f"{option}={_literal(value)}" for option, value in without_defaults(options).items()}
    bounds = [written.pop(option) for option in ("below", "start", "order") if option in written]
    scorer = [f"Scorer({', '.join(written.values())})"] if written else []
    arguments = ", ".join([_literal(sequence.name), *scorer, *bounds])
    indices = str(count) if first == sequence.offset else f"{count}, first={_literal(first)}"
    return [
        f"from scrabblomics import {'Scorer, ' if scorer else ''}sequence",
        f"print(sequence({arguments}).terms({indices}))",
    ]


def _own_names(sequence: Sequence) -> dict[int, str] | None:
    """The user's own names, if they are few enough to stand in the program."""
    spelling = sequence.scorer.scoring.spelling
    stop = 10 if spelling.digits else spelling.limit
    if spelling.own is None or stop is None or stop > _MOST_NAMES_SHOWN:
        return None
    return {n: spelling.name(n) for n in range(spelling.first, stop)}


def _literal(value: object) -> str:
    if isinstance(value, dict) and all(isinstance(key, int) for key in value):
        return "{" + ", ".join(f"{key}: {_literal(name)}" for key, name in value.items()) + "}"
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int):
        return exact(value).replace("^", "**")
    return json.dumps(value) if json.dumps(value, ensure_ascii=False).isascii() else ascii(value)


def _in_catalog(terms: list[int], shown: int, first: int, has_ended: bool) -> Iterator[str]:
    """An entry counts if it has the terms of the data lines, or all of them but the first."""
    seen = set()
    for dropped in (0, 1) if shown > ENOUGH_TERMS else (0,):
        data, ours = terms[dropped:shown], terms[dropped:_MOST_COMPARED]
        for entry, starts in possible_starts(data):
            if entry.id in seen or (len(terms) < ENOUGH_TERMS and len(terms) != len(entry.published)):
                continue
            sequence = entry.sequence()
            start = next((n for n in starts if compare(sequence, data, n, {}).fits), None)
            if start is None:
                continue
            seen.add(entry.id)
            there = f"{entry.id} ({entry.description})"
            there += "" if (start, dropped) == (entry.offset, 0) else f", from its index {start}"
            there += ", but for the first term" if dropped else ""
            if parting := compare(sequence, ours, start, {}).first_new:
                index = parting.n - start + first + dropped
                yield f"the terms shown are those of {there}; the two part at n = {index}"
            elif has_ended and len(terms) <= _MOST_COMPARED and any(sequence.stream(1, start + len(ours))):
                yield f"these terms are in {there}, which goes on"
            else:
                yield f"the catalog already has this sequence: {there}"


def _cautions(sequence: Sequence, found: int, wanted: int, ending: Ending | None) -> Iterator[str]:
    if ending and not ending.final:
        yield f"{counted(found, 'term')}; {ending.reason}; more may exist, so fini is not set"
    elif sequence.range and not ending:
        yield f"the terms depend on the range {sequence.range}, which the name should state"
    if found < wanted and not ending:
        yield f"{counted(found, 'term')}; the next would make a b-file line of over {LONGEST_LINE} characters"
    if sequence.scorer.scoring.spelling.own and not _own_names(sequence):
        yield "the program needs your own names, which a reader does not have; say in the entry what they are"
    if found < _FEWEST_TERMS:
        yield f"the OEIS asks for at least {_FEWEST_TERMS} terms"
