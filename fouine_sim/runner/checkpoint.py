"""Progress on disk: for each job, how far it has run and its tally so far."""

import contextlib
import hashlib
import json
import logging
import time
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypedDict

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError, RunError, located, quoted
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.old_releases import checkpoints as old_checkpoints
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Tally

log = logging.getLogger("fouine_sim")
FORMAT = 1
OPENING = b'{"kind": "fouine-sim checkpoint"'
ENGINE = "engine"  # among the strategies' roles, the program itself
LEAST_SECONDS_APART = 1.0
# Saving may take one part in this many of the run.
SAVING_SHARE = 200


class Standing(NamedTuple):
    done: int
    tally: Tally


class SavedJob(TypedDict):
    done: int
    sums: dict[str, object]
    lists: Tally


class Body(TypedDict):
    question: dict[str, object]
    code: dict[str, str]  # a fingerprint for the engine, and for the strategy in each role
    sizes: dict[str, int]  # the counts that may grow
    jobs: dict[str, SavedJob]


class Checkpoint:
    """With no path, it keeps nothing."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = None if path is None else reading.named(path)
        saved = _read(self.path) if self.path and self.path.exists() else None
        self.is_new = saved is None
        saved = saved or Body(question={}, code={}, sizes={}, jobs={})
        self.question, self.code, self.sizes = saved["question"], saved["code"], saved["sizes"]
        self.jobs = {key: Standing(job["done"], _arrays(job)) for key, job in saved["jobs"].items()}
        self.changed: list[str] = []  # the roles whose code is not that which made the tallies
        self.unsaved = self.failing = False
        self.due = 0.0

    @classmethod
    @contextlib.contextmanager
    def opened(cls, path: PathLike | None) -> Iterator["Checkpoint"]:
        """For this run alone, and saved however the run ends."""
        with contextlib.nullcontext() if path is None else _locked(writing.check_writable(path)):
            checkpoint = cls(path)
            try:
                yield checkpoint
            finally:
                checkpoint.save()

    @property
    def seed(self) -> int | None:
        seed = self.question.get("seed")
        return seed if isinstance(seed, int) else None

    @property
    def frozen(self) -> bool:
        """Whether other code made the tallies. They are then shown, and never added to."""
        return bool(self.changed)

    @property
    def keyed_by_name(self) -> bool:
        """Whether it is from the first release, which knew a job by its strategies' names."""
        return self.predates(ENGINE)

    def predates(self, role: str) -> bool:
        """Whether it is from a release whose run had no strategy in this role."""
        return self.frozen and role not in self.code

    def begin(
        self,
        question: Mapping[str, object],
        code: dict[str, str],
        sizes: dict[str, int],
        remarks: Collection[str] = (),
    ) -> None:
        """Refuse a checkpoint that answers something else. `remarks` are parts that may differ."""
        asked = json.loads(json.dumps(question))
        if not self.is_new:
            self._check_question(asked, remarks)
        changed = [role for role in code if self.code.get(role) != code[role]]
        if self.jobs and changed:
            # Another engine takes other fingerprints, so they say nothing of the strategies.
            self.changed = [ENGINE] if ENGINE in changed else changed
            return
        if self.jobs:
            self._check_sizes(sizes)
            log.info(tr("Resuming from {path}.", path=self.path))
        self.question, self.code, self.sizes = asked, code, sizes
        if not self.jobs:
            self._write()

    def _check_question(self, asked: dict[str, object], remarks: Collection[str]) -> None:
        before, now = (
            {name: value for name, value in each.items() if name not in remarks}
            for each in (old_checkpoints.with_newer_rules(self.question), asked)
        )
        if differences := _differences(before, now):
            cause = tr("{path} is for another question.", path=self.path)
            advice = tr("It is untouched. Ask as before, or name another checkpoint.")
            raise InputError(" ".join([cause, *differences, advice]))

    def _check_sizes(self, sizes: dict[str, int]) -> None:
        for name, size in sizes.items():
            if size < (before := self.sizes.get(name, 0)):
                raise InputError(
                    tr(
                        "{path} is for {option} {before}, and cannot go back to {size:,}. "
                        "Ask for as many or more, or name another checkpoint.",
                        path=self.path,
                        option=f"--{name}",
                        before=before,
                        size=size,
                    )
                )

    def also_known_as(self, key: str, old_key: str) -> None:
        """Find a job under the key that the first release gave it."""
        if self.keyed_by_name and old_key in self.jobs:
            self.jobs[key] = self.jobs[old_key]

    def standing(self, key: str, count: int = 0) -> Standing:
        """How far a job has run, whatever `count` it is now asked to reach."""
        return self.jobs.get(key, Standing(0, {}))

    def record(self, key: str, standing: Standing) -> None:
        if self.path and not self.frozen:
            self.jobs[key], self.unsaved = standing, True
            if time.monotonic() >= self.due:
                self.save()

    def save(self) -> None:
        """A failure only warns, so that a full disk does not also cost the run."""
        if not self.unsaved:
            return
        try:
            self._write()
        except RunError as error:
            if not self.failing:
                log.warning("%s %s", error, tr("The run goes on, and will try to save again."))
            self.failing = True

    def _write(self) -> None:
        if not self.path:
            return
        started = time.monotonic()
        try:
            jobs = {key: _plain(standing) for key, standing in self.jobs.items()}
            body = Body(question=self.question, code=self.code, sizes=self.sizes, jobs=jobs)
            whole = {"kind": "fouine-sim checkpoint", "format": FORMAT, "sha256": _digest(body)}
            text = json.dumps({**whole, **body})
            writing.write(self.path, text)
            writing.write(_spare(self.path), text)
            self.unsaved = self.failing = False
        finally:
            spent = time.monotonic() - started
            self.due = started + max(LEAST_SECONDS_APART, SAVING_SHARE * spent)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system holds the lock for this process, and lets it go if the process is killed."""
    import filelock

    marker = Path(f"{path.resolve()}.lock")
    lock = filelock.FileLock(marker, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            tr(
                "Another run is using {path}. Wait for it to end, or name another checkpoint.",
                path=path,
            )
        ) from None
    except (OSError, NotImplementedError):
        log.warning(tr("{path} cannot be locked here. Use it for one run at a time.", path=path))
    try:
        yield
    finally:
        if lock.is_locked:
            # While it is still held, so as never to remove the next run's. Windows refuses, and
            # there the release removes it.
            with contextlib.suppress(OSError):
                marker.unlink()
            lock.release()


def _spare(path: Path) -> Path:
    return path.with_name(path.name + ".spare")


def _digest(body: Mapping[str, object]) -> str:
    return hashlib.sha256(json.dumps(body).encode()).hexdigest()


def _plain(standing: Standing) -> SavedJob:
    tally = standing.tally
    lists: Tally = {name: value for name, value in tally.items() if isinstance(value, list)}
    sums = {name: np.asarray(value).tolist() for name, value in tally.items() if name not in lists}
    return {"done": standing.done, "sums": sums, "lists": lists}


def _arrays(job: SavedJob) -> Tally:
    sums: Tally = {name: np.array(value, np.int64) for name, value in job["sums"].items()}
    return sums | job["lists"]


def _read(path: Path) -> Body | None:
    content = reading.read_bytes(path, limits.CHECKPOINT_BYTES)
    if body := _parse(path, content):
        return body
    if not OPENING.startswith(content[: len(OPENING)].rstrip(b"\0")):
        raise InputError(
            tr("{path} is not a checkpoint. It is untouched. Name another file.", path=path)
        )
    spare = _spare(path)
    if spare.exists() and (
        body := _parse(spare, reading.read_bytes(spare, limits.CHECKPOINT_BYTES))
    ):
        log.warning(
            tr("{path} is cut short or damaged. Using its copy, {spare}.", path=path, spare=spare)
        )
        return body
    if not content:
        log.warning(tr("{path} is empty. Starting from the first deal.", path=path))
        return None
    raise InputError(
        tr(
            "{path} is cut short or damaged, and there is no whole copy at {spare}. "
            "It is untouched. Restore either file, or name another checkpoint.",
            path=path,
            spare=spare,
        )
    )


def _parse(path: Path, content: bytes) -> Body | None:
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        return None
    if not isinstance(whole, dict) or whole.get("kind") != "fouine-sim checkpoint":
        return None
    with located(path):
        reading.check_format(whole.get("format"), FORMAT)
    question, code, sizes, jobs = (whole.get(key, {}) for key in Body.__annotations__)
    body = Body(question=question, code=code, sizes=sizes, jobs=jobs)
    return body if _digest(body) == whole.get("sha256") else None


def _differences(before: dict[str, object], now: dict[str, object]) -> list[str]:
    found = []
    for name in before | now:
        was, asked = before.get(name), now.get(name)
        if isinstance(was, dict) and isinstance(asked, dict):
            found += _differences(was, asked)
        elif was != asked:
            found.append(_difference(name, was, asked))
    return found[:1] if before.get("command") != now.get("command") else found


def _difference(name: str, was: object, now: object) -> str:
    if was is None:
        return tr("Its {name} was not given, and is now {now}.", name=name, now=_brief(now))
    if now is None:
        return tr("Its {name} was {was}, and is now not given.", name=name, was=_brief(was))
    return tr(
        "Its {name} was {was}, and is now {now}.", name=name, was=_brief(was), now=_brief(now)
    )


def _brief(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(str(each["name"] if isinstance(each, dict) else each) for each in value)
    return str(value) if isinstance(value, int) else quoted(value, 100)
