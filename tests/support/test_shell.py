"""Commands are read back by the real bash, and by the documented rules of cmd.exe and PowerShell."""

import random
import re
import shutil
import subprocess

import pytest

from scrabblomics.support.integers import parse_integer
from scrabblomics.support.shell import as_typed, with_single_quotes

PORTABLE = [
    *(
        "a(n) | n",
        "n^2 < a(n) and n % 2 != 0",
        "2*n",
        "a,b",
        "@x",
        "~",
        "#1",
        "a;b&c",
        "{1}",
        "it's",
        "--lang",
    ),
    *("matches(name(n), '^o|e$')", r"matches(spelled(n), '\bt(e$|o$)')", r"C:\My tables\t.txt", "only:ęé"),
]


def read_by_bash(line):
    printed = subprocess.run(
        ["bash", "-c", rf"printf '%s\0' {line}"], capture_output=True, env={"LC_ALL": "C.UTF-8"}
    )
    return printed.stdout.decode().split("\0")[:-1]


def read_by_cmd(line):
    """Outside quotes cmd.exe drops ^ and acts on & | < >. Then the C runtime splits the line."""
    assert not re.search(r"[&|<>^]", re.sub('"[^"]*"', "", line))
    assert '\\"' not in line
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^ "])+', line)]


def read_by_powershell(line):
    """In argument mode, a word in double quotes is still searched for variables and escapes."""
    words = re.findall(r'"[^"]*"|\S+', line)
    for word in words:
        assert not re.search(r"[`“”„]|\$[\w({$?^:]" if word[0] == '"' else r"""[\s'"`,;(){}|&<>@#$]""", word)
    return [word.strip('"') for word in words]


needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


@pytest.mark.parametrize(
    "read", [pytest.param(read_by_bash, marks=needs_bash), read_by_cmd, read_by_powershell]
)
def test_every_shell_reads_the_same_words(read):
    numbers = [0, -5, 10**5, 10**30, 210 * 10**7, 10**18 - 1, 9 * 10**63 - 1, 7**50]
    assert read(as_typed(PORTABLE)) == PORTABLE
    assert list(map(parse_integer, read(as_typed(numbers)))) == numbers


@needs_bash
@pytest.mark.parametrize("ascii_only", [False, True])
def test_bash_reads_any_word(ascii_only):
    chance = random.Random(1)
    words = ["".join(chance.choices("ax1 '\"\\$!=|)%^é“\n*", k=chance.randrange(5))) for _ in range(2000)]
    line = as_typed(words, ascii_only=ascii_only)
    assert line.isprintable() and line.isascii() == ascii_only
    assert read_by_bash(line) == words


def test_numbers_and_formulas():
    assert as_typed([10**30, 25 * 10**6, 10**18 - 1, 10_000]) == "1e30 25e6 1e18-1 10000"
    assert as_typed([with_single_quotes('"e" in name(n)')]) == "\"'e' in name(n)\""
    assert with_single_quotes("""'"' + "п'ять" + "" + '"'""") == """'"' + "п'ять" + '' + '"'"""
