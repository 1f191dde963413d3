"""One run of one command: its runner, its checkpoint, and the record of what was asked."""

import contextlib
import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence

from fouine_sim.errors import InputError
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr
from fouine_sim.options.lineup import source_of
from fouine_sim.options.settings import Machine, RunRecord, Settings, command_words
from fouine_sim.plugins.compiling import compile_once, fingerprint
from fouine_sim.plugins.watchdog import Watchdog
from fouine_sim.runner.checkpoint import ENGINE, Checkpoint
from fouine_sim.runner.gaps import Gaps, gaps_in_words
from fouine_sim.runner.progress import Progress
from fouine_sim.runner.runner import Runner
from fouine_sim.runner.threads import Pool, Threads
from fouine_sim.runner.warm_up import warm_up
from fouine_sim.version import __version__

log = logging.getLogger("fouine_sim")


class Study:
    """A run in progress."""

    def __init__(self, settings: Settings, runner: Runner) -> None:
        self.settings, self.runner, self.checkpoint = settings, runner, runner.checkpoint
        self.options, self.notes, self.gaps = settings.options(), RunRecord(), Gaps()
        asked, kept = self.options.get("seed"), self.checkpoint.seed
        self.seed_is_new = "seed" in self.options and asked is None and kept is None
        usual = secrets.randbelow(10**6) if kept is None else kept
        self.seed = asked if isinstance(asked, int) else usual
        if "seed" in self.options:
            self.options["seed"] = self.seed

    def _begin(self, facts: Mapping[str, object], remarks: Mapping[str, object]) -> None:
        self.notes |= {**facts, **remarks}
        by_role = self.settings.strategies_by_role()
        for strategy in by_role.values():
            compile_once(strategy)
        self.runner.watch = Watchdog(dict.fromkeys(by_role.values()))
        self.runner.suspects = list(dict.fromkeys(s.name for s in by_role.values() if s.is_plug_in))
        if self.checkpoint.path:
            self._resume(list(remarks))
        if self.seed_is_new:
            log.info(
                tr("Seed {seed}. Add --seed {seed} to get these figures again.", seed=self.seed)
            )

    def _resume(self, remarks: Sequence[str]) -> None:
        from fouine_sim.runner.shipping import edition

        settings, checkpoint = self.settings, self.checkpoint
        by_role = settings.strategies_by_role()
        apart = (*settings.sizes, *settings.incidental)
        asked = {name: value for name, value in self.options.items() if name not in apart}
        sizes = {name: int(str(self.options[name])) for name in settings.sizes}
        code = {ENGINE: edition()} | {role: fingerprint(each) for role, each in by_role.items()}
        checkpoint.begin({"command": settings.command} | asked | self.notes, code, sizes, remarks)
        if not checkpoint.frozen:
            for name in dict.fromkeys(each.name for each in by_role.values() if not each.compiles):
                log.warning(
                    tr(
                        "{name} is not compiled, so a change to it cannot be seen. A later run "
                        "will show this checkpoint's tables, but will not go on from them.",
                        name=name,
                    )
                )
            return
        # The record is that of the run which made the tallies.
        self.options |= {name: checkpoint.sizes.get(name, 0) for name in sizes}
        for name in remarks:
            del self.notes[name]
        self.notes |= {
            name: checkpoint.question[name] for name in remarks & checkpoint.question.keys()
        }
        if ENGINE in checkpoint.changed:
            cause = tr("{path} was saved by another version of fouine-sim.", path=checkpoint.path)
        else:
            names = dict.fromkeys(source_of(by_role[role]) for role in checkpoint.changed)
            cause = tr(
                "A strategy has changed since {path} was saved: {names}.",
                path=checkpoint.path,
                names=", ".join(names),
            )
        advice = tr(
            "It cannot be extended, so these are its saved tables. To play anew, name another."
        )
        log.warning("%s %s", cause, advice)

    def findings(self, tables: dict[str, list[Row]], **more: object) -> Findings:
        """`more` is added to the run's record."""
        command = self.settings.command
        run: Row = {"version": __version__, **self.options, **self.notes, **more}
        by_role = self.settings.strategies_by_role()
        if own := [source_of(each) for role, each in by_role.items() if role.endswith("@")]:
            run["own_players"] = list(dict.fromkeys(own))
        options = self.options | self.settings.in_a_repeat()
        run["repeat"] = command_words(command, options, self.settings.argument)
        run["seconds"] = round(self.runner.seconds, 6)
        if self.checkpoint.frozen:
            if not any(tables.values()):
                raise InputError(
                    tr(
                        "{path} was stopped before it held any of these tables. "
                        "Name another checkpoint.",
                        path=self.checkpoint.path,
                    )
                )
            run |= {"changed": self.checkpoint.changed, "lacks": self.gaps.record(tables)}
            if run["lacks"]:
                log.warning(" ".join(gaps_in_words(run["lacks"])))
        return Findings(command, run, tables)


@contextlib.contextmanager
def running(
    settings: Settings,
    facts: Mapping[str, object] | None = None,
    remarks: Mapping[str, object] | None = None,
) -> Iterator[Study]:
    """Start the work, once all input is checked.

    `facts` and `remarks` are added to the run's record. Facts are part of the question, which a
    checkpoint must match. Remarks follow from the strategies, so a checkpoint only keeps them.
    """
    with runner_on(settings.machine) as runner:
        study = Study(settings, runner)
        study._begin(facts or {}, remarks or {})
        yield study


@contextlib.contextmanager
def runner_on(machine: Machine) -> Iterator[Runner]:
    with (
        Checkpoint.opened(machine.checkpoint) as checkpoint,
        contextlib.closing(_pool(machine)) as pool,
        contextlib.closing(Progress(machine.progress)) as progress,
    ):
        if machine.scheduler is None:
            warm_up()
        yield Runner(pool, progress, checkpoint)


def _pool(machine: Machine) -> Pool:
    if machine.scheduler is None:
        return Threads(machine.threads)
    from fouine_sim.runner.cluster import Cluster

    return Cluster(machine.scheduler)
