"""Where the coach goes: one file, or a folder that a phone installs from any static host."""

import hashlib
import json
import os
from pathlib import Path

from fouine_sim.errors import InputError
from fouine_sim.files import reading, writing
from fouine_sim.files.failures import why
from fouine_sim.formats.results.replacing import MAKER, write_result
from fouine_sim.language import spoken, tr
from fouine_sim.options import values as read
from fouine_sim.report import templates

PAGE, MANIFEST, ICON, WORKER = "index.html", "coach.webmanifest", "icon.png", "offline.js"
ICON_SIZE = 512
FELT, PAPER = "#14603f", "#fbfaf6"


def is_one_file(out: str) -> bool:
    return out.lower().endswith((".html", ".htm"))


def read_out(out: object) -> str:
    """A name such as coach.pdf is more likely a slip than a new folder."""
    path = read.out(out) or ""
    if is_one_file(path):
        writing.check_writable(path)
    elif path and os.path.isdir(folder := reading.named(path)):
        for name in (PAGE, MANIFEST, ICON, WORKER):
            read.out(writing.check_writable(folder / name))
    elif not path or (Path(path).suffix and not path.endswith(("/", os.sep))):
        raise InputError(
            tr(
                "Give --out a name that ends in .html, for one file, or a folder, as in coach/, "
                "for a web app."
            )
        )
    elif os.path.lexists(writing.check_writable(path)):
        raise InputError(
            tr(
                "Cannot make the folder {path}: a file is in the way. Choose another name.",
                path=path,
            )
        )
    return path


def write(out: str, page: str) -> None:
    if is_one_file(out):
        return write_result(out, page)
    try:
        (folder := reading.named(out)).mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(
            tr("Cannot write in {path}: {cause}. Choose another place.", path=out, cause=why(error))
        ) from None
    files = {PAGE: page.encode(), MANIFEST: _manifest(), ICON: _icon()}
    # A browser takes the new files once this one changes, so it is written last.
    files[WORKER] = _worker(files)
    for name, content in files.items():
        write_result(folder / name, content)


def _manifest() -> bytes:
    manifest = {
        "generator": MAKER,
        "name": tr("La Fouine coach"),
        "short_name": "La Fouine",
        "lang": spoken(),
        "start_url": ".",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": FELT,
        "icons": [{"src": ICON, "sizes": f"{ICON_SIZE}x{ICON_SIZE}", "purpose": "any maskable"}],
    }
    return json.dumps(manifest, indent=2).encode()


def _icon() -> bytes:
    from matplotlib.figure import Figure

    from fouine_sim.report.charts import export

    figure = Figure(figsize=(ICON_SIZE / export.DPI,) * 2, facecolor=FELT)
    size = 0.7 * 72 * figure.get_figwidth()
    figure.text(0.5, 0.47, "♠", color=PAPER, size=size, ha="center", va="center")
    return export.png(figure)


def _worker(files: dict[str, bytes]) -> bytes:
    edition = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    known = f"const EDITION = {json.dumps(edition)}, FILES = {json.dumps(list(files))};"
    script = templates.source(__package__, f"app/{WORKER}")
    return f"// Made by {MAKER}.\n{known}\n{script}".encode()
