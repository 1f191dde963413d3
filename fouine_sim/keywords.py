"""The library's keywords: what each shared one means, and what to say of one that is unknown."""

import functools
import inspect
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import run_files
from fouine_sim.game.rules import KINDS, OneOf
from fouine_sim.language import marked, speaking, tr
from fouine_sim.options.lang import read_language

P = ParamSpec("P")
R = TypeVar("R")

# For help(). A function's own docstring comes first, where it describes one of these.
SHARED = {
    "bid": "The bids to judge, as in [50, 55]. Default: each class's usual bid.",
    "setting": '"declare" just plays the hand, and "auction" bids it at a table. Default: "both".',
    "by": 'A row for each value of this expression, as in "longest". A list splits by each.',
    "trump": 'Your trump: "S", "H", "D" or "C". Default: your best suit.',
    "partner": 'What partner holds, as in "trumps >= 3".',
    "classes": "A file of your own classes: TOML, CSV or .xlsx.",
    "after": 'Every call so far, from the dealer\'s left, as in "50,pass".',
    "deals": 'How many deals, as in 5000 or "2M".',
    "seed": "Repeats a run. By default one is drawn, and kept in the result's `run`.",
    "precision": "Stop each row once it is known to within this many points.",
    "player": 'Who plays the cards. Default: "club".',
    "effort": "Layouts that the search player tries for a card.",
    "bidder": 'How your side bids: a bidder, or a team such as "tuned+bold". Default: "customary".',
    "opponents": "How their side bids. Default: as `bidder`.",
    "table": 'How the other three bid: "customary", "stubborn", "solved", or your own card.',
    "threads": "Default: every CPU that this process may use.",
    "scheduler": "The address of a Dask cluster to run on, or its Client.",
    "progress": "True or False, to force the bar on or off.",
    "checkpoint": "Save progress in this file, and resume from it.",
    "lang": 'Its language: "en" or "fr". Default: FOUINE_SIM_LANG, or "en".',
} | {
    name: f"One of {', '.join(kind.meanings)}. {kind.help}"
    if isinstance(kind, OneOf)
    else kind.help
    for name, kind in KINDS.items()
}
ON_THE_RESULT = {
    "out": marked("Use the result's .save(path)."),
    "format": marked("Use the result's .text(format)."),
}


def library_function(function: Callable[P, R]) -> Callable[P, R]:
    """Describe its shared keywords, and refuse an unknown one, unless that one is None.

    It runs in the language that its `lang` names, and writes over no file that it reads.
    """
    parameters = inspect.signature(function).parameters.values()
    known = [each.name for each in parameters if each.kind is not each.VAR_POSITIONAL]

    @functools.wraps(function)
    def in_its_language(*arguments: P.args, **keywords: P.kwargs) -> R:
        with speaking(read_language(keywords.get("lang"))), run_files.one_run():
            return checked(*arguments, **keywords)

    def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
        for name in [name for name in keywords if name not in known]:
            if keywords.pop(name) is not None:
                cause = tr(
                    "{function} has no option {name}.",
                    function=function.__name__,
                    name=quoted(name),
                )
                advice = tr(ON_THE_RESULT[name]) if name in ON_THE_RESULT else None
                raise InputError(f"{cause} {advice or suggestion(name, known)}")
        return function(*arguments, **keywords)

    own = inspect.getdoc(function) or ""
    lines = [f"{n}: {SHARED[n]}" for n in known if n in SHARED and f"\n{n}: " not in own]
    in_its_language.__doc__ = "\n".join([own, "", *lines]).strip()
    return in_its_language
