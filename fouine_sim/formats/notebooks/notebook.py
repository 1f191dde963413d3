"""A notebook of real deals, typed by hand or logged by `simulate`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import notices
from fouine_sim.files.reading import PathLike, whole_number
from fouine_sim.findings import Row
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.formats.notebooks.people import table_for, usual_seats
from fouine_sim.formats.notebooks.row_reader import CellNotice, RowReader
from fouine_sim.formats.notebooks.rows import NotedRow, rows_of
from fouine_sim.formats.old_releases.reviews import rules_of_review
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import folded
from fouine_sim.language import tr

# Notices of these kinds are given once for each wording, however many rows they fit.
SAID_ONCE = ("rules", "seats")


class Notebook(NamedTuple):
    deals: list[NotedDeal]
    # Deal, cell and problem, for each row that is left out and each cell that is.
    refused: list[Row]


def read_notebook(path: PathLike, rules: Rules) -> Notebook:
    """`rules` hold wherever the file states none of its own."""
    rows = rows_of(path)
    if rows[0].table.is_result and not rows[0].has("auction"):
        rules = rules_of_review(path, rules)
    tables = [None if row.is_ours else RowReader(row, rules).own_table() for row in rows]
    seats = usual_seats(filter(None, tables))
    book, spellings, said = Notebook([], []), dict[str, str](), list[CellNotice]()
    by_number = dict(zip(_numbers(rows), rows, strict=True))
    for (number, row), table in zip(by_number.items(), tables, strict=True):
        reader = RowReader(row, rules)
        try:
            mentioned = " ".join(map(row.as_written, ("dealer", "calls", "declarer")))
            deal = reader.deal(number, path, table or table_for(mentioned, seats))
        except InputError as error:
            problems = reader.refusal(error)
        else:
            book.deals.append(replace(deal, names=_one_spelling(deal.names, spellings, reader)))
            problems = reader.spoiled
            said += reader.notices
        book.refused.extend(
            {"deal": number, "cell": row.place(column), "problem": problem}
            for column, problem in problems.items()
        )
    said += [*_first_score(rows[0]), *_repeats(book.deals, by_number)]
    with notices.at(path):
        notices.notice_by_kind(_without_echoes(said))
    return book


def originals(deals: Iterable[NotedDeal]) -> dict[int, int]:
    """Of deals with the same people, hands and calls, the one with most play stands for all.

    This gives its number, for each of the others.
    """
    first: dict[object, int] = {}
    found = {}
    for deal in sorted(deals, key=lambda deal: -len(deal.cards)):
        same = (deal.dealer, deal.hands, deal.calls, deal.names, deal.rules)
        if first.setdefault(same, deal.number) != deal.number:
            found[deal.number] = first[same]
    return dict(sorted(found.items()))


def _numbers(rows: Sequence[NotedRow]) -> Sequence[int]:
    """A saved review keeps its deals' numbers, though some rows were left out of it."""
    own = [whole_number(row.as_written("number")) or 0 for row in rows]
    is_review = rows[0].has("names") and 0 not in own and own == sorted(set(own))
    return own if is_review else range(1, len(rows) + 1)


def _one_spelling(
    written: Sequence[str], spellings: dict[str, str], reader: RowReader
) -> tuple[str, ...]:
    """`spellings` has the first spelling of each name in the file."""
    if not reader.row.has("names") and reader.row.is_ours:
        return tuple(written)
    names = tuple(spellings.setdefault(folded(name) or name, name) for name in written)
    for name, known in zip(written, names, strict=True):
        if known != name:
            said = tr("{name} is counted as {known}.", name=quoted(name), known=quoted(known))
            reader.notice("spelling", said)
    if twice := [name for name in names if names.count(name) > 1]:
        said = tr("{name} has several seats, and counts as one person.", name=quoted(twice[0]))
        reader.notice("namesakes", said)
    return names


def _first_score(row: NotedRow) -> Iterator[CellNotice]:
    """On a score sheet, "us" and "them" are more often the totals after a deal."""
    is_score_sheet = folded(row.heading("ns_total")) in ("us", "nous")
    if is_score_sheet and any(row.as_written(each).strip("0") for each in ("ns_total", "ew_total")):
        said = tr(
            "the totals are read as those before each deal, yet the first are not 0. "
            "If yours are those after it, move them down a row."
        )
        yield CellNotice("score", row.place("ns_total"), said)


def _repeats(deals: Sequence[NotedDeal], rows: Mapping[int, NotedRow]) -> Iterator[CellNotice]:
    for number, original in originals(deals).items():
        said = tr(
            "this row has the hands and calls of deal {deal}, so it does not count in what "
            "people lose a deal. If it only has the next trick, keep all the play in one cell.",
            deal=original,
        )
        yield CellNotice("repeats", rows[number].written.place, said)


def _without_echoes(said: Iterable[CellNotice]) -> Iterator[CellNotice]:
    given = set()
    for each in said:
        if each.kind not in SAID_ONCE or each.message not in given:
            given.add(each.message)
            yield each
