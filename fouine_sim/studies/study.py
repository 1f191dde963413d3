"""One run of one command: its settings, its runner, and the record of both."""

import contextlib
import logging
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any

from fouine_sim import __version__, catalog, limits
from fouine_sim.errors import InputError, suggestion
from fouine_sim.game.rules import Rules
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.runner import Runner
from fouine_sim.runner.threads import Pool, Threads, usable_cpus
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.warm_up import warm_up

log = logging.getLogger("fouine_sim")
RULE_NAMES = tuple(field.name for field in fields(Rules))
WHERE = ("threads", "scheduler", "progress")
PLAYING = ("deals", "seed", "player", "effort", *RULE_NAMES, *WHERE)
ON_THE_RESULT = {"out": "Use the result's .save(path).", "format": "Use its .text(format)."}
PRECISION_CAP = 100_000_000


class Study:
    def __init__(
        self, command: str, given: Mapping[str, Any], allowed: tuple[str, ...], deals: int = 10**6
    ) -> None:
        for name in given.keys() - allowed:
            if given[name] is not None:
                advice = ON_THE_RESULT.get(name) or suggestion(name, allowed)
                raise InputError(f'{command} has no option "{name}". {advice}')
        self.command = command
        self.given = {name: value for name, value in given.items() if value is not None}
        self.rules = self._rules()
        self.precision = read.precision(given["precision"]) if "precision" in self.given else None
        usual = PRECISION_CAP if self.precision else deals
        self.deals = self._count("deals", usual, limits.DEALS)
        self.threads = self._count("threads", min(usable_cpus(), limits.THREADS), limits.THREADS)
        self.checkpoint = Checkpoint(self.given.get("checkpoint"))
        self.drawn = "seed" not in self.given and self.checkpoint.seed is None
        seed = secrets.randbelow(10**6) if self.checkpoint.seed is None else self.checkpoint.seed
        self.seed = self._count("seed", seed, limits.SEED, least=0)
        self.strategies: dict[str, Strategy] = {}
        self.run: dict[str, Any] = {"version": __version__}
        if "seed" in allowed:
            self.run |= {"seed": self.seed, "rules": asdict(self.rules)}
        if self.precision:
            self.run["precision"] = self.precision

    def _count(self, name: str, usual: int, most: int, least: int = 1) -> int:
        return read.count(self.given.get(name, usual), f"--{name}", most, least)

    def _rules(self) -> Rules:
        chosen = {name: self.given[name] for name in RULE_NAMES if name in self.given}
        chosen["target"] = self._count("target", Rules.target, limits.TARGET)
        return Rules(**chosen)

    def bidder(self, role: str, usual: Any = "customary") -> Bidder:
        """The bidder given for an option such as "opponents", noted in the run."""
        found = catalog.bidder(self.given.get(role, usual))
        self.run[role] = self.use(found)
        return found

    def player(self) -> Player:
        found = self.find_player(self.given.get("player", "club"))
        self.run["player"] = self.use(found)
        return found

    def find_player(self, name: Any) -> Player:
        found = catalog.player(name)
        if "effort" in self.given and found.source == "search":
            return catalog.player(f"search:{self._count('effort', 1, limits.EFFORT)}")
        return found

    def use(self, strategy: Strategy) -> str:
        """Enrol a strategy, and give what finds it again."""
        source = strategy.source or strategy.name
        self.strategies[
            source if self.strategies.get(source, strategy) is strategy else source + "'"
        ] = strategy
        return source

    @contextlib.contextmanager
    def running(self, question: dict[str, Any], **sizes: int) -> Iterator[Runner]:
        """Start the work, once all input is checked. `sizes` are what a later run may extend."""
        if "effort" in self.given and not any(
            name.startswith("search:") for name in self.strategies
        ):
            raise InputError("--effort is for the search player. Add --player search.")
        self.run |= question
        # The hands count by their definitions, however they were spelt.
        asked = {key: value for key, value in self.run.items() if key not in ("version", "hands")}
        self.run |= sizes
        pool = self._pool()
        progress = Progress(self.given.get("progress"))
        try:
            if "scheduler" not in self.given:
                warm_up()
            for strategy in self.strategies.values():
                strategy.handle()
            if self.checkpoint.path:
                code = {name: each.fingerprint for name, each in self.strategies.items()}
                self.checkpoint.begin({"command": self.command} | asked, code, sizes)
            if self.drawn and "seed" in self.run:
                log.info("Seed %d. Add --seed %d to get these figures again.", self.seed, self.seed)
            runner = Runner(pool, progress, self.checkpoint)
            yield runner
            self.run["seconds"] = round(runner.seconds, 6)
        finally:
            progress.close()
            self.checkpoint.save()
            pool.close()

    def _pool(self) -> Pool:
        if "scheduler" not in self.given:
            return Threads(self.threads)
        from fouine_sim.runner.cluster import Cluster

        return Cluster(self.given["scheduler"])

    def findings(self, **tables: list[Row]) -> Findings:
        return Findings(self.command, self.run, tables)


def first_chunk(*players: Player) -> int:
    """How many deals to risk before a job's speed is known."""
    return 1 if max(map(catalog.cost, players)) > 100 else 64
