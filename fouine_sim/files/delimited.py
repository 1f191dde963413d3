"""CSV as people save it: any delimiter, and now and then a stray quote."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator

from fouine_sim.errors import InputError, located
from fouine_sim.files import notices
from fouine_sim.files.sheets import Line
from fouine_sim.language import tr

DELIMITERS = ",;\t|"


def csv_lines(text: str, score: Callable[[list[str]], int]) -> list[Line]:
    """Each row that is not blank, cut by the delimiter that gives the best headings."""
    texts = text.split("\n")

    def best(delimiter: str) -> int:
        first = itertools.islice(_lines(texts, delimiter), 1000)
        return max((score(line.cells) for line in first), default=0)

    return list(
        _lines(texts, max((each for each in DELIMITERS if each in text), key=best, default=","))
    )


def _lines(texts: list[str], delimiter: str) -> Iterator[Line]:
    start, width = 0, 0
    while start < len(texts):
        place = notices.line(start + 1)
        with located(place):
            cells, taken, doubt = _row(texts, start, delimiter, width)
        start += taken
        if any(cells := [cell.strip() for cell in cells]):
            width = len(cells)
            yield Line(place, cells, doubt)


def _row(texts: list[str], start: int, delimiter: str, width: int) -> tuple[list[str], int, str]:
    """Its cells, how many lines it takes, and any doubt about that."""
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
        doubt = tr("a quote is opened and never closed. The row is read without it. Check it.")
        return cells, 1, doubt
    spanned, doubt = texts[start : start + reader.line_num], ""
    if (
        sum(
            each.count(delimiter) >= len(cells) - 1 and (delimiter in each or width == 1)
            for each in spanned
        )
        > 1
    ):
        doubt = tr(
            "a quote runs on to line {last}, so these lines are read as one row. "
            "If they are several, remove the quotes.",
            last=start + reader.line_num,
        )
    return whole, reader.line_num, doubt


def cells_of(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(tr("it is not CSV ({cause}). Check its quotes.", cause=error)) from None
