"""A saved review whose deals do not state their house rules. Only its run has them."""

from fouine_sim.files import notices
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.results.loading import read_result
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr


def rules_of_review(path: PathLike, given: Rules) -> Rules:
    """Its own, but for those that are given."""
    with notices.held_back():
        own = read_result(path, lambda tables: "review").run.get("rules")
    if not isinstance(own, dict):
        said = tr("it does not state its house rules. If it had any, give them as options.")
        notices.notice(said, str(path))
        return given
    with notices.at(path):
        return Rules.of(Rules.of(own).record() | given.unusual())
