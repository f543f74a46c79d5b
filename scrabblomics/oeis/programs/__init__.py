"""The Python program of an entry: stand-alone where it can be, and run before it is offered."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from scrabblomics.oeis.programs.library import library_call
from scrabblomics.oeis.programs.source import UnwritableError
from scrabblomics.oeis.programs.wording import Wording, own_names, sample
from scrabblomics.oeis.programs.writer import written
from scrabblomics.sequences.sequence import Sequence
from scrabblomics.support.errors import InputError, quoted
from scrabblomics.support.integers import brief, to_decimal

#: The processor time that a program may take, which is the same on a busy machine.
SECONDS = 15.0
_OUT_OF_TIME = 124
_WATCH = """
import os, threading, time
def _watch():
    while time.process_time() < {}:
        time.sleep(0.1)
    os._exit({})
threading.Thread(target=_watch, daemon=True).start()
"""

#: Stands before a program's last line in its trial, and prints what its functions give for some numbers.
_PROBE = """
import json
def _tried(function, n):
    try:
        return function(n)
    except Exception:
        return None
print(json.dumps([[_tried(globals()[name], n) for n in numbers] for name, numbers in {}]), flush=True)
"""


@dataclass(frozen=True)
class Program:
    #: None at all if no program gives the terms.
    lines: list[str]
    #: Does it need nothing but num2words and sympy?
    stands_alone: bool
    cautions: list[str]


def program_for(sequence: Sequence, a_number: str, first: int, terms: list[int]) -> Program:
    """A program that has been seen to print these terms, which begin at the index ``first``."""
    try:
        return _stand_alone(sequence, a_number, first, terms)
    except UnwritableError as error:
        why = f"there is no stand-alone program: {error}"
    spelling = sequence.scorer.scoring.spelling
    can_be_called = sequence.definition.tree and (not spelling.own or own_names(spelling))
    lines = library_call(sequence, len(terms), first) if can_be_called else []
    if lines and _run(lines)[0] == [_printed(terms)]:
        return Program(lines, False, [f"{why}; this one calls Scrabblomics"])
    return Program([], False, [f"{why}; the program (%o) is left for you to write"])


def _stand_alone(sequence: Sequence, a_number: str, first: int, terms: list[int]) -> Program:
    try:
        draft = written(sequence.definition, a_number, first, terms)
    except (RecursionError, SyntaxError):
        raise UnwritableError("the formula is too large for Python to read") from None
    probes = [(name, list(sample(spelling))) for name, (spelling, _) in draft.wording.meant.items()]
    output, failure = _run([*draft.lines[:-1], _PROBE.format(probes), draft.lines[-1]])
    misspelt = _misspelling(draft.wording, json.loads(output[0])) if output else None
    if output[1:] != [_printed(terms)] or failure:
        raise UnwritableError("; ".join(filter(None, [failure, misspelt])) or "plain code gives other terms")
    cautions = (
        [f"the program gives the terms shown, but maybe not later ones: {misspelt}"] if misspelt else []
    )
    if draft.cut_off:
        cautions.append(
            f"the program searches only below {brief(draft.cut_off)}, so it is for the terms shown"
        )
    return Program(draft.lines, True, cautions)


def _printed(terms: list[int]) -> str:
    return ", ".join(map(to_decimal, terms))


def _run(lines: list[str]) -> tuple[list[str], str | None]:
    """What a program prints, in a process of its own, and why it did not finish."""
    # It finds the packages that we found, and none in the folder where the user happens to be.
    path = [str(Path(__file__).parents[3]), *(place for place in sys.path if place not in ("", os.getcwd()))]
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-"],
            input="\n".join([_WATCH.format(SECONDS, _OUT_OF_TIME), *lines]).encode(),
            capture_output=True,
            timeout=6 * SECONDS,  # one long operation would keep the watch from running
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
        )
        output, status = done.stdout, done.returncode
    except subprocess.TimeoutExpired as error:
        output, status = error.stdout or b"", _OUT_OF_TIME
    whole_lines = [line.rstrip() for line in output.decode().split("\n")[:-1]]
    if status == _OUT_OF_TIME:
        return whole_lines, f"plain code does not reach the terms in {SECONDS:g} seconds"
    cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return whole_lines, f"plain code fails with {quoted(cause, 80)}" if status else None


def _misspelling(wording: Wording, given: list[list[int | str | None]]) -> str | None:
    """The least number of the sample for which num2words has another name, in a way that matters."""
    wrong = []
    for (spelling, meant), results in zip(wording.meant.values(), given, strict=True):
        for (n, name), result in zip(sample(spelling).items(), results, strict=True):
            try:
                if result != meant(name):
                    wrong.append((n, name))
                    break
            except InputError:  # the table lacks a letter of a name that no term needs
                continue
    if not wrong:
        return None
    n, name = min(wrong)
    return f"num2words does not spell {brief(n)} as {quoted(name)}"
