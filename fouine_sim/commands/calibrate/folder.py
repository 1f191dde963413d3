"""The folder that calibrate writes: all of it or none, and never over someone else's file."""

import contextlib
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from fouine_sim.commands.calibrate import page
from fouine_sim.commands.calibrate.charts import CHARTS, describe
from fouine_sim.errors import InputError, RunError
from fouine_sim.files import exits, run_files, writing
from fouine_sim.files.failures import why
from fouine_sim.files.reading import PathLike
from fouine_sim.findings import Findings
from fouine_sim.formats.results import loading, saving
from fouine_sim.language import tr
from fouine_sim.report import charts
from fouine_sim.report.charts import export

PAGE, RUN, RECEIPT = "report.html", "run.json", "checksums.txt"
RECEIPT_HEADING = "# Written by fouine-sim, which replaces only the files that still match."
NAMES = (
    *(f"{name}.{kind}" for name in CHARTS for kind in ("png", "svg", "csv")),
    *(RUN, PAGE, RECEIPT),
)


def check(out: PathLike) -> None:
    """Refuse a folder that `write` could not fill, before any work is done for it."""
    try:
        with _made(out) as folder:
            _drafts_folder(folder).rmdir()
            _refuse_foreign(folder, NAMES)
            for name in NAMES:
                writing.check_not_held(folder / name)
    except InputError:
        raise
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            tr(
                "Cannot make the folder {path}: a file is in the way. Choose another name.",
                path=out,
            )
        ) from None
    except (OSError, ValueError) as error:
        cause = why(error)
        raise InputError(
            tr("Cannot write in {path}: {cause}. Choose another place.", path=out, cause=cause)
        ) from None


def write(found: Findings, out: PathLike) -> None:
    contents = render(found)
    try:
        with _made(out) as folder:
            _refuse_foreign(folder, tuple(contents))
            _swap(folder, contents)
    except OSError as error:
        message = tr(
            "Could not write the report in {path}: {cause}. Any earlier report is unchanged. "
            "Free some space, close its files, or choose another place.",
            path=out,
            cause=why(error),
        )
        raise RunError(message) from None


def render(found: Findings) -> dict[str, bytes]:
    """Every file of the folder, by name."""
    contents, sections = {}, {}
    for name, chart in describe(found).items():
        drawing = charts.draw(chart, found)
        svg = export.svg(drawing.figure)
        contents[f"{name}.png"] = export.png(drawing.figure)
        contents[f"{name}.svg"] = svg
        contents[f"{name}.csv"] = saving.csv_file({name: chart.rows})
        if name in page.CHARTS_SHOWN:
            sections[name] = page.section(chart, drawing, svg)
    contents[RUN] = saving.to_json(found).encode()
    contents[PAGE] = page.render(found, sections).encode()
    lines = [RECEIPT_HEADING, *(_receipt_line(name, each) for name, each in contents.items())]
    return contents | {RECEIPT: "".join(f"{line}\n" for line in lines).encode()}


def _receipt_line(name: str, content: bytes) -> str:
    # Git may change the line endings of a report that is kept in a repository.
    plain = content if name.endswith(".png") else content.replace(b"\r\n", b"\n")
    return f"{hashlib.sha256(plain).hexdigest()}  {name}"


def _ours(folder: Path) -> set[str]:
    """The files that an earlier run wrote, and that nobody has changed since."""
    present = [
        name for name in NAMES if (folder / name).is_file() and not (folder / name).is_symlink()
    ]
    receipt = (folder / RECEIPT).read_bytes() if RECEIPT in present else b""
    lines = receipt.decode(errors="replace").splitlines()
    ours = {name for name in present if _receipt_line(name, (folder / name).read_bytes()) in lines}
    if lines[:1] == [RECEIPT_HEADING]:
        ours.add(RECEIPT)
    # A saved run may be put in a folder by itself, to be drawn again there.
    if RUN in present and RUN not in ours:
        with contextlib.suppress(InputError), run_files.one_run(apart=True):
            ours |= {RUN} if loading.read_result(folder / RUN).command == "calibrate" else set()
    return ours


def _refuse_foreign(folder: Path, names: tuple[str, ...]) -> None:
    ours = _ours(folder)
    if foreign := [name for name in names if name not in ours and os.path.lexists(folder / name)]:
        message = tr(
            "The report would replace {files} in {folder}, which fouine-sim did not write, or "
            "which changed since. Move what you want to keep, or choose another folder.",
            files=", ".join(foreign),
            folder=folder,
        )
        raise InputError(message)


@contextlib.contextmanager
def _made(out: PathLike) -> Iterator[Path]:
    """The folder and its parents. Those that are new are taken away again if left empty."""
    folder = Path(out).expanduser()
    new = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
    finally:
        for each in new:
            with contextlib.suppress(OSError):
                each.rmdir()


def _drafts_folder(folder: Path) -> Path:
    """Not from `tempfile`, which on Windows tries for ever where it may not write."""
    drafts = folder / f".report-{secrets.token_hex(4)}"
    drafts.mkdir()
    return drafts


def _swap(folder: Path, contents: dict[str, bytes]) -> None:
    """Write drafts, then trade them for the earlier report by renaming, which can be undone."""
    earlier = _ours(folder)
    drafts = _drafts_folder(folder)
    trades = [(folder / name, drafts / f"earlier-{name}") for name in NAMES if name in earlier]
    trades += [(drafts / name, folder / name) for name in contents]
    begun: list[tuple[Path, Path]] = []

    def undo() -> None:
        for source, target in reversed(begun):
            if not source.exists():
                os.replace(target, source)
        # Not in a `finally`: if undoing fails, the earlier files must outlive it.
        shutil.rmtree(drafts, ignore_errors=True)

    try:
        with exits.if_cut_short(undo):
            for name, content in contents.items():
                with open(drafts / name, "wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            for source, target in trades:
                begun.append((source, target))
                os.replace(source, target)
    except BaseException:
        undo()
        raise
    shutil.rmtree(drafts, ignore_errors=True)
