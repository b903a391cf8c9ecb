import shlex
import subprocess

import pytest

from sim.base.shells import command_line

AWKWARD = ["Shadow Elves", "", "a,b", "$(id)", "`id`", "it's", 'a "b" & c', "100%!", "é\\", "a\nb"]


@pytest.mark.posix
def test_a_shell_gives_each_word_back():
    command = command_line(["printf", "%s|", *AWKWARD], for_windows=False)
    printed = subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout
    assert printed.decode().split("|") == [*AWKWARD, ""]
    assert shlex.split(command)[2:] == AWKWARD


@pytest.mark.parametrize("for_windows", [False, True])
def test_usual_words_are_spelt_alike_everywhere(for_windows):
    words = ["talus", "--set", "horde.wave=3", "Ann's deck.txt", "a,b", "-0.5"]
    assert (
        command_line(words, for_windows)
        == """talus --set horde.wave=3 "Ann's deck.txt" "a,b" "-0.5\""""
    )


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        (r"My Decks\a.txt", r'"My Decks\a.txt"'),
        ("out\\", r'"out\\"'),
        ("$(calc)", '"`$(calc)"'),
        ('a" & calc', '"a"" & calc"'),
        ("“a”", '"`“a`”"'),
    ],
)
def test_on_windows_no_word_leaves_its_quotes(word, spelt):
    assert command_line([word], for_windows=True) == spelt
