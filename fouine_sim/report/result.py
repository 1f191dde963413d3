"""A study's findings, as the library returns them."""

import contextlib
import functools
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fouine_sim.errors import FouineError, InputError, located, quoted, suggestion
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import DealTable, Findings
from fouine_sim.formats.results import deal_frames, saving
from fouine_sim.formats.results.loading import Saved
from fouine_sim.formats.results.replacing import write_result
from fouine_sim.language import speaking, spoken, tr, tr_n
from fouine_sim.options.lang import read_language
from fouine_sim.report import jupyter
from fouine_sim.report.blocks import Block
from fouine_sim.report.command import CARD, PAGE, PICTURES, Command
from fouine_sim.report.markdown import as_markdown
from fouine_sim.report.terminal import Spelling, as_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

log = logging.getLogger("fouine_sim")
FORMATS = ("table", "json", "csv", "markdown")
TEXT_FILES = {".json": "json", ".md": "markdown", ".txt": "table"}
DATA_FILES = (".csv", ".xlsx", ".parquet")


def check_out(path: PathLike, command: Command) -> Path:
    """Refuse a file that `Result.save` could not write."""
    kinds = (*TEXT_FILES, *DATA_FILES, *command.saves_as)
    target = reading.named(path)
    if target.suffix.lower() not in kinds and not os.path.isdir(target):
        raise InputError(
            tr(
                "Cannot tell what to write to {path}. End its name in {endings}.",
                path=path,
                endings=", ".join(kinds),
            )
        )
    return writing.check_writable(path)


class Result:
    """Each table is an attribute, as a DataFrame. Printing it gives the command's own report.

    It is shown in the language that it was made or loaded in, unless a method is given `lang`.
    """

    def __init__(self, findings: Findings, command: Command) -> None:
        self._findings, self._command = findings, command
        self.command: str = findings.command
        self.run = findings.run
        self.lang = spoken()

    def _speaking(self, lang: str | None = None) -> contextlib.AbstractContextManager[None]:
        return speaking(read_language(self.lang if lang is None else lang))

    @functools.cached_property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        found = self._findings
        with self._speaking(), self._as_saved():
            if isinstance(found, DealTable):
                return {deal_frames.NAME: deal_frames.frame(found.deals)}
            tables = {name: saving.frame(rows) for name, rows in found.rows.items()}
        for name, columns in self._command.may_be_empty.items():
            if found.rows.get(name) == []:
                tables[name] = tables[name].reindex(columns=columns)
        return tables

    @property
    def _sizes(self) -> dict[str, int]:
        """How many rows each table has."""
        if isinstance(found := self._findings, DealTable):
            return {deal_frames.NAME: len(found.deals)}
        return {name: len(rows) for name, rows in found.rows.items()}

    def __getattr__(self, name: str) -> "pd.DataFrame":
        if name.startswith("_") or name == "tables":
            raise AttributeError(name)
        if name not in self._sizes:
            with self._speaking():
                missing = tr('This result has no table "{name}".', name=name)
                advice = suggestion(name, self._sizes)
            raise AttributeError(f"{missing} {advice}")
        return self.tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._sizes]

    def __repr__(self) -> str:
        return self._shown(as_text) + "\n"

    def _repr_html_(self) -> str:
        return self._shown(jupyter.as_html)

    def _shown(self, render: Callable[[Sequence[Block]], str]) -> str:
        """Showing never fails: without a report, it says why, and what tables there are."""
        with self._speaking():
            try:
                return self._report(render)
            except InputError as error:
                sizes = [
                    tr_n("{table}: {n:,} row", "{table}: {n:,} rows", size, table=name)
                    for name, size in self._sizes.items()
                ]
                return render([str(error), sizes])

    def _report(self, render: Callable[[Sequence[Block]], str]) -> str:
        with self._as_saved(needs_run=True):
            return render(self._command.text(self._findings))

    @contextlib.contextmanager
    def _as_saved(self, *, needs_run: bool = False) -> Iterator[None]:
        """Blame the file for what goes wrong with findings that were read from one."""
        found = self._findings
        if not isinstance(found, Saved):
            yield
            return
        if needs_run and not found.run:
            raise InputError(
                tr(
                    "{path} holds the tables of a result but not its run, which a report or a "
                    "chart needs. Read the tables by name. To keep the run, save a result as "
                    ".json, .parquet or .xlsx.",
                    path=found.source,
                )
            )
        try:
            with located(found.source):
                yield
        except FouineError:
            raise
        except (
            LookupError,
            TypeError,
            AttributeError,
            ValueError,
            ArithmeticError,
            StopIteration,
        ) as error:
            raise InputError(
                tr(
                    "{path} seems not as fouine-sim wrote it ({cause}). Restore it, or run it "
                    "again. If nobody has edited it, the fault is fouine-sim's.",
                    path=found.source,
                    cause=harmless(repr(error))[:200],
                )
            ) from error

    def text(self, format: str = "table", *, lang: str | None = None) -> str:
        """As the command prints it with `--format`."""
        with self._speaking(lang):
            return self._text(format)

    def _text(self, format: str, spell: Spelling = str) -> str:
        if format not in FORMATS:
            unknown = tr("There is no format {format}.", format=quoted(format))
            raise InputError(f"{unknown} {suggestion(str(format), FORMATS)}")
        if format in ("table", "markdown"):
            in_lines = functools.partial(as_text, spell=spell)
            return self._report(in_lines if format == "table" else as_markdown) + "\n"
        if format == "csv" and isinstance(self._findings, DealTable):
            return deal_frames.to_csv(self._findings).decode()
        found = self._in_rows()
        with self._as_saved():
            return saving.to_json(found) if format == "json" else saving.to_csv(found.rows)

    def _in_rows(self) -> Findings:
        found = self._findings
        return deal_frames.as_rows(found) if isinstance(found, DealTable) else found

    def figures(self, *, lang: str | None = None) -> dict[str, "Figure"]:
        """New matplotlib figures by name, for a result of audit, calibrate, compare or evaluate."""
        from fouine_sim.report.charts import draw

        with self._speaking(lang):
            if self._command.charts is None:
                raise InputError(
                    tr("{command} has no chart. Read its tables.", command=self.command)
                )
            with self._as_saved(needs_run=True):
                charts = self._command.charts(self._findings)
                return {name: draw(each, self._findings).figure for name, each in charts.items()}

    def save(self, path: PathLike, *, lang: str | None = None) -> None:
        """Write .json, .csv, .xlsx, .parquet, .md or .txt; if it has one chart, .png or .svg.

        A review can also be a page, .html. A file that is not a result is kept as a .bak.
        """
        try:
            with self._speaking(lang):
                self._save(check_out(path, self._command))
        except FouineError as error:
            error.unsaved = self
            raise

    def _save(self, target: Path) -> None:
        kind = target.suffix.lower()
        if kind == CARD:
            return self._save_card(target)
        content = self._text(TEXT_FILES[kind]) if kind in TEXT_FILES else self._content(kind)
        write_result(target, content)

    def _save_card(self, target: Path) -> None:
        """A mended or fitted card. The file that it replaces may be the audited one, so is kept."""
        if not isinstance(card := self.run.get("card"), str):
            raise InputError(
                tr(
                    "This result has no mended card, so {path} is not written. To get one, audit "
                    "a bidding card afresh.",
                    path=target,
                )
            )
        writing.write(target, card, keep_old=True)
        log.info(tr("Wrote {path}.", path=target))

    def _content(self, kind: str) -> str | bytes:
        if isinstance(found := self._findings, DealTable) and kind == ".csv":
            return saving.for_excel(deal_frames.to_csv(found))
        if isinstance(found, DealTable) and kind == ".parquet":
            return deal_frames.to_parquet(found)
        found = self._in_rows()
        with self._as_saved(needs_run=kind not in DATA_FILES):
            if kind == PAGE and self._command.page:
                return self._command.page(found)
            if kind in PICTURES and self._command.charts:
                from fouine_sim.report.charts import picture

                (chart,) = self._command.charts(found).values()
                return picture(chart, found, kind)
            if kind == ".csv":
                return saving.csv_file(found.rows)
            return saving.to_workbook(found) if kind == ".xlsx" else saving.to_parquet(found)


def printed(result: Result, format: str, spell: Spelling) -> str:
    """As `Result.text`, with tables that stay in line once a stream has respelled them."""
    return result._text(format, spell)
