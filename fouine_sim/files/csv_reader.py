"""CSV as people save it: any delimiter, and now and then a stray quote."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator

from fouine_sim.errors import InputError, located
from fouine_sim.files import notices
from fouine_sim.files.sheets import ROWS_ABOVE_HEADINGS, SheetRow
from fouine_sim.language import tr

DELIMITERS = ",;\t|"


def rows_of(text: str, score: Callable[[list[str]], int]) -> list[SheetRow]:
    """The rows that are not blank."""
    texts = text.split("\n")
    return list(_rows(texts, delimiter_of(texts, score)))


def delimiter_of(texts: list[str], score: Callable[[list[str]], int]) -> str:
    """The one that cuts a line into the best headings, by `score`.

    csv.Sniffer fails under a title, and on rows of unequal length. CleverCSV does not, but takes a
    tenth of a second to import.
    """

    def best(delimiter: str) -> int:
        first = itertools.islice(_rows(texts, delimiter), ROWS_ABOVE_HEADINGS)
        return max((score(row.cells) for row in first), default=0)

    present = (each for each in DELIMITERS if any(each in text for text in texts))
    return max(present, key=best, default=",")


def _rows(texts: list[str], delimiter: str) -> Iterator[SheetRow]:
    start, width = 0, 0
    while start < len(texts):
        place = notices.line(start + 1)
        with located(place):
            cells, taken, warning = _row(texts, start, delimiter, width)
        start += taken
        if any(cells := [cell.strip() for cell in cells]):
            width = len(cells)
            yield SheetRow(place, cells, warning)


def _row(texts: list[str], start: int, delimiter: str, width: int) -> tuple[list[str], int, str]:
    """Its cells, how many lines it takes, and any warning about that."""
    text = texts[start]
    if '"' not in text:
        return text.split(delimiter), 1, ""
    cells = cells_of(text + "\n", delimiter)
    if not cells[-1].endswith("\n"):
        return cells, 1, ""
    # Read strictly, a quote must close at the end of its cell. Spaces after it do no harm.
    rest = (
        re.sub(r'" +(?=[,;\t|]|$)', '"', texts[number]) + "\n"
        for number in range(start, len(texts))
    )
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        whole = next(reader)
    except csv.Error:
        # Left open, the quote would swallow the rows below.
        if len(cells) < width:
            cells[-1:] = cells[-1].split(delimiter)
        warning = tr("a quote is opened and never closed. The row is read without it. Check it.")
        return cells, 1, warning
    spanned, warning = texts[start : start + reader.line_num], ""
    if (
        sum(
            each.count(delimiter) >= len(cells) - 1 and (delimiter in each or width == 1)
            for each in spanned
        )
        > 1
    ):
        warning = tr(
            "a quote runs on to line {last}, so these lines are read as one row. "
            "If they are several, remove the quotes.",
            last=start + reader.line_num,
        )
    return whole, reader.line_num, warning


def cells_of(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(tr("it is not CSV ({cause}). Check its quotes.", cause=error)) from None
