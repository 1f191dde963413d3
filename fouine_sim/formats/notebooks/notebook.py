"""A notebook of real deals, typed by hand or logged by `simulate`."""

from typing import NamedTuple

from fouine_sim.errors import InputError
from fouine_sim.files import notices
from fouine_sim.files.reading import PathLike
from fouine_sim.findings import Row
from fouine_sim.formats.notebooks.deal import NotedDeal, RowReader
from fouine_sim.formats.notebooks.rows import rows_of
from fouine_sim.game.rules import Rules


class Notebook(NamedTuple):
    deals: list[NotedDeal]
    refused: list[Row]  # For each impossible row: deal, cell and problem.


def read_notebook(path: PathLike, rules: Rules) -> Notebook:
    """`rules` hold wherever the file states none of its own."""
    book, spellings = Notebook([], []), dict[str, str]()
    by_kind: dict[str, list[tuple[str, str]]] = {}
    for number, row in enumerate(rows_of(path), 1):
        reader = RowReader(row, rules, spellings)
        try:
            book.deals.append(reader.deal(number, path))
        except InputError as error:
            cell = row.place(reader.column)
            book.refused.append({"deal": number, "cell": cell, "problem": str(error)})
        else:
            for kind, cell, message in reader.notices:
                by_kind.setdefault(kind, []).append((cell, message))
    with notices.at(path):
        for kind, of_a_kind in by_kind.items():
            notices.notice_each(of_a_kind[:1] if kind == "rules" else of_a_kind)
    return book
