"""Bidders and players: a function from a view to an answer, and its options."""

import copy
import inspect
from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from fouine_sim.arrays import UInt8Array
from fouine_sim.errors import InputError
from fouine_sim.jit.digests import unique
from fouine_sim.jit.ownership import is_ours
from fouine_sim.jit.records import aligned_bytes
from fouine_sim.language import tr
from fouine_sim.strategy.hiding_auction import hide_auction
from fouine_sim.strategy.references import named_by
from fouine_sim.strategy.views import BidView, PlayView, SeatView

# It takes a view, and then the strategy's data if that has any.
Decision: TypeAlias = Callable[..., int]
# It answers for a whole batch of tables at once, just as the decision would for each.
BatchLoop: TypeAlias = Callable[..., int]


class Strategy:
    """What bidders and players share. `bidder` and `player` describe the options."""

    kind: ClassVar[str]
    view: ClassVar[type[SeatView]]
    reads_auction = True
    # What our own strategies may add.
    batch_loop: BatchLoop | None = None  # written by hand, in place of the usual one
    then: "Strategy | None" = None  # one that its batch loop asks in turn
    scratch_bytes = 0  # memory of each thread's own for its batch loop
    deal_loop: BatchLoop | None = None  # for a player at all four seats: whole deals, for points
    in_lanes = False  # whether jit/lanes can run it: for a bidder's calls, or as that loop
    has_branches = False  # if so, a player's single cards are vectorised, or else queued
    # Roughly, in deals of `club`. It is never a timing, as it can decide how many deals are played.
    cost = 1

    def __init__(
        self,
        function: Decision,
        *,
        name: str | None = None,
        description: str | None = None,
        data: Any = None,
        reads_score: bool = False,
        compile: bool = True,
        scratch: int = 0,
    ) -> None:
        function = self._plain(function, compile)
        self.name = str(name or getattr(function, "__name__", type(function).__name__))
        self.description = description or (inspect.getdoc(function) or "").partition("\n")[0]
        self._says_it_reads_score, self.compiles = bool(reads_score), bool(compile)
        self.function, self.data = function, data
        self.scratch_words: int | None = None
        if (scratch or data is not None) and _required_arguments(function) == 3:
            # The older form, (view, data, scratch), with words for both.
            self.data = np.array([] if data is None else data, np.int64).ravel()
            self.scratch_words = scratch
        elif compile and data is not None:
            self.data = _numeric_array(data)
        self.source: str | None = None  # the name or file that the catalog found it under
        self.built_in = False
        self.run = ""  # names the run that this copy was made for

    def _plain(self, function: Any, compile: bool) -> Decision:
        function = getattr(function, "py_func", function)
        if isinstance(function, Strategy):
            return _as_function(function)
        if not (inspect.isfunction(function) or (callable(function) and not compile)):
            raise InputError(
                tr("@{kind} goes above a function of one argument, the view.", kind=self.kind)
            )
        return function

    def __call__(self, view: SeatView) -> int:
        """What it answers on this view. It may be called from a compiled plug-in too."""
        if not isinstance(view, SeatView):  # a stand-in, such as a test makes
            return self.function(view, *self.arguments())
        own = view.copy()
        if not self.reads_auction and isinstance(own, PlayView):
            hide_auction(own)
        answer = self.function(own, *self.arguments())
        view.chance = own.chance
        return answer

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    @property
    def is_plug_in(self) -> bool:
        return not (self.compiles and is_ours(self.function.__module__))

    @property
    def reads_score(self) -> bool:
        """Whether it says so, or shows the score to a strategy that does."""
        pending: list[object] = [self]
        seen: dict[int, object] = {}
        while pending:
            if id(each := pending.pop()) in seen:
                continue
            seen[id(each)] = each
            if not isinstance(each, Strategy):
                pending += named_by(each)
            elif each._says_it_reads_score:
                return True
            elif each.reads_auction:
                pending += each.parts()
        return False

    def parts(self) -> list[object]:
        """The functions and strategies that give its answers."""
        return [self.function]

    def arguments(self) -> tuple[Any, ...]:
        """What its function takes after the view."""
        if self.scratch_words is not None:
            return self.data, np.zeros(self.scratch_words, np.int64)
        return () if self.data is None else (self.data,)

    def new_scratch(self) -> UInt8Array:
        return aligned_bytes(self.scratch_bytes)

    def for_one_run(self) -> Self:
        """A plug-in is copied, so that it compiles afresh. Our own code cannot have changed."""
        if self.run or not self.is_plug_in:
            return self
        fresh = copy.copy(self)
        fresh.run = unique()
        return fresh


class Player(Strategy):
    kind, view = "player", PlayView
    sees_all_hands = False

    def __init__(self, function: Decision, *, reads_auction: bool = True, **options: Any) -> None:
        super().__init__(function, **options)
        self.reads_auction = bool(reads_auction)
        if self._says_it_reads_score and not self.reads_auction:
            raise InputError(tr("reads_auction=False hides the score. Drop it, or reads_score."))


class Bidder(Strategy):
    kind, view = "bidder", BidView

    def __init__(
        self, function: Decision, *, trump: Decision | None = None, **options: Any
    ) -> None:
        super().__init__(function, **options)
        if trump is None and isinstance(function, Bidder):
            trump = function.trump
        trump = _as_function(trump) if isinstance(trump, TrumpNamer) else trump
        trump = getattr(trump, "py_func", trump)
        if not (
            trump is None or inspect.isfunction(trump) or (callable(trump) and not self.compiles)
        ):
            raise InputError(tr("trump= takes a function of the view that returns a suit, 0 to 3."))
        # Without one, it names its best suit.
        self.trump: TrumpNamer | None = None
        if trump is not None:
            data = self.data if _required_arguments(trump) > 1 else None
            scratch = self.scratch_words or 0
            self.trump = TrumpNamer(
                trump, name=self.name, data=data, compile=self.compiles, scratch=scratch
            )

    def parts(self) -> list[object]:
        return [self.function, self.trump]

    def for_one_run(self) -> Self:
        fresh = super().for_one_run()
        if fresh is not self and self.trump:
            fresh.trump = self.trump.for_one_run()
        return fresh


class TrumpNamer(Strategy):
    """The part of a bidder that names trump."""

    kind, view = "bidder", BidView


def _as_function(other: Strategy) -> Decision:
    """So that `player(club, name="mine")` works as a function that calls `club` would."""

    def ask(view: SeatView) -> int:
        return other(view)

    ask.__name__, ask.__module__ = other.name, "__main__"
    return ask


def _required_arguments(function: Decision) -> int:
    """How many it must be given."""
    if not inspect.isfunction(function):
        return 1
    return function.__code__.co_argcount - len(function.__defaults__ or ())


def _numeric_array(data: Any) -> np.ndarray:
    try:
        array = np.asarray(data)
    except ValueError:
        array = np.array(None)
    if array.ndim == 0 or array.dtype.hasobject or array.dtype.kind not in "biufcV":
        raise InputError(
            tr("data= takes an array of numbers. For anything else, add compile=False.")
        )
    return array
