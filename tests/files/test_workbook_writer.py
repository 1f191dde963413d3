"""What is written to a workbook reads back as it was."""

import errno
import io
import tempfile

import openpyxl
import pytest

from fouine_sim.files.workbook_writer import writing_to


def test_text_stays_text_and_a_number_keeps_every_digit():
    texts = ["=1+1", "{=1}", "#N/A", "55", " a ", "<r>a</r>", "a_x0041_ b", "mailto:a", "&<♠>"]
    values = [*texts, 0.1 + 0.2, 1.0, 10**15 - 1, True]
    with writing_to(file := io.BytesIO()) as start:
        start("sheet", ["heading"])(values)
    cells = openpyxl.load_workbook(file)["sheet"][2]
    assert [repr(cell.value) for cell in cells] == list(map(repr, values))
    assert {cell.data_type for cell in cells[: len(texts)]} == {"s"}


def test_a_full_disk_raises_the_systems_error_and_leaves_no_file(folder, monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    with pytest.raises(OSError, match="No space left"), writing_to(io.BytesIO()) as start:
        start("sheet", ["heading"])([1])
        monkeypatch.setattr(tempfile, "mkstemp", full)
    assert not list(folder.iterdir())
