"""Running review, and its record."""

from fouine_sim.commands.review import text
from fouine_sim.commands.review.settings import ReviewSettings
from fouine_sim.commands.review.study import review
from fouine_sim.errors import InputError
from fouine_sim.files import run_files
from fouine_sim.findings import Findings
from fouine_sim.formats.notebooks.example import write_example
from fouine_sim.language import tr
from fouine_sim.report.command import PAGE, Command
from fouine_sim.report.result import Result


def _page(found: Findings) -> str:
    from fouine_sim.commands.review.page import review_page

    return review_page(found)


COMMAND = Command(
    "review",
    tables=("decisions", "people", "deals", "refused", "endings"),
    text=text.review,
    page=_page,
    saves_as=(PAGE,),
)


def run(settings: ReviewSettings) -> Result:
    return Result(review(settings), COMMAND)


def start_notebook(path: str, notebook: object) -> Result:
    if notebook is not None:
        raise InputError(tr("--example writes a new notebook. Give it, or a notebook, not both."))
    run_files.will_write(path)
    write_example(path)
    return Result(Findings("review", {"example": path}, {}), COMMAND)
