"""Tables for a terminal."""

import pytest
from support import HAND, spawn

from fouine_sim.report.blocks import Table
from fouine_sim.report.terminal import WIDTH, as_text


def in_ascii(text):
    return text.replace("±", "+/-")


def test_a_users_text_is_neither_markup_nor_a_control_code():
    lines = as_text([Table(["Name"], [["[bold]a[/bold] :smile: \x1b[2J"]])]).splitlines()
    assert lines[2] == "[bold]a[/bold] :smile:  [2J"


def test_a_table_that_ascii_would_widen_too_much_is_stacked():
    table = Table(["a"] * 8, [["x"] + ["150.0% ±13.1"] * 7])
    assert len(as_text([table]).splitlines()) == 3
    lines = as_text([table], in_ascii).splitlines()
    assert [line.split() for line in lines[2:]] == [["x"] + ["150.0%"] * 7, ["+/-13.1"] * 7]
    assert len(set(map(len, lines))) == 1 and len(lines[0]) <= WIDTH


@pytest.mark.slow
def test_a_command_keeps_its_table_in_line_in_ascii():
    printed = spawn("advise", HAND, "--deals", 100, "--seed", 1, env={"PYTHONIOENCODING": "ascii"})
    (table,) = (block for block in printed.stdout.split("\n\n") if "\n----" in block)
    assert "+/-" in table and len(set(map(len, table.splitlines()))) == 1
