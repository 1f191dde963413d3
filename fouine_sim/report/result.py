"""A study's findings, as the library returns them."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fouine_sim.errors import InputError, suggestion
from fouine_sim.files import writing
from fouine_sim.files.reading import PathLike
from fouine_sim.report import data, layout, text
from fouine_sim.studies.result import Findings

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FORMATS = ("table", "json", "csv", "markdown")
TEXT_FILES = {".json": "json", ".md": "markdown", ".txt": "table"}
PICTURES = (".png", ".svg")
CHARTED = ("evaluate", "compare")


def check_out(path: PathLike, command: str) -> Path:
    """Refuse a file that `Result.save` could not write."""
    kinds = (*TEXT_FILES, ".csv", ".parquet", *(PICTURES if command in CHARTED else ()))
    if Path(path).suffix.lower() not in kinds and not Path(path).is_dir():
        raise InputError(
            f"Cannot tell what to write to {path}. End its name in {', '.join(kinds)}."
        )
    return writing.check_writable(path)


class Result:
    """Each table is an attribute, as a DataFrame. Printing it gives the command's own report."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.command: str = findings.command
        self.run: dict[str, Any] = findings.run

    @functools.cached_property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        return {name: data.frame(rows) for name, rows in self._findings.rows.items()}

    def __getattr__(self, name: str) -> "pd.DataFrame":
        if name.startswith("_") or name == "tables":
            raise AttributeError(name)
        if name not in self._findings.rows:
            advice = suggestion(name, self._findings.rows)
            raise AttributeError(f'This result has no table "{name}". {advice}')
        return self.tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._findings.rows]

    def __repr__(self) -> str:
        return self.text()

    def text(self, format: str = "table") -> str:
        """As the command prints it with `--format`."""
        if format not in FORMATS:
            raise InputError(f'There is no format "{format}". {suggestion(format, FORMATS)}')
        if format == "json":
            return data.to_json(self._findings)
        if format == "csv":
            return data.to_csv(self._findings.rows)
        setter = layout.as_text if format == "table" else layout.as_markdown
        return setter(text.blocks(self._findings)) + "\n"

    def figures(self) -> dict[str, "Figure"]:
        """New matplotlib figures by name, for a result of calibrate, compare or evaluate."""
        from fouine_sim.report import charts

        return charts.figures(self._findings)

    def save(self, path: PathLike) -> None:
        """Write .json, .csv, .parquet, .md or .txt; for compare and evaluate, .png or .svg too."""
        target = check_out(path, self.command)
        kind = target.suffix.lower()
        if kind in PICTURES:
            from fouine_sim.report import charts

            writing.write(target, charts.picture(self._findings, kind[1:]))
        elif kind == ".parquet":
            writing.write(target, data.to_parquet(self._findings))
        elif kind == ".csv":
            writing.write(target, data.csv_file(self._findings.rows))
        else:
            writing.write(target, self.text(TEXT_FILES[kind]))
