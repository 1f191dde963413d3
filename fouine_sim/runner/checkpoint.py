"""Progress on disk: for each job, how far it has run and its tally so far."""

import hashlib
import json
import logging
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fouine_sim import limits
from fouine_sim.errors import InputError, RunError, located, quoted
from fouine_sim.files import reading, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.runner.jobs import Tally

log = logging.getLogger("fouine_sim")
FORMAT = 1
OPENING = b'{"kind": "fouine-sim checkpoint"'
LEAST_SECONDS_APART = 1.0
# Saving may take one part in this many of the run.
SAVING_SHARE = 200


class Standing(NamedTuple):
    done: int
    tally: Tally


class Checkpoint:
    """With no path, it keeps nothing."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = None if path is None else writing.check_writable(path)
        self.saved = _read(self.path) if self.path and self.path.exists() else {}
        self.jobs = {
            key: Standing(job["done"], _arrays(job))
            for key, job in self.saved.get("jobs", {}).items()
        }
        self.header: dict[str, Any] = {}
        self.frozen = self.unsaved = self.failing = False
        self.due = 0.0

    @property
    def seed(self) -> int | None:
        return self.saved.get("question", {}).get("seed")

    def begin(self, question: dict[str, Any], code: dict[str, str], sizes: dict[str, int]) -> None:
        """Refuse a checkpoint that answers something else.

        `code` has a fingerprint for each strategy, and `sizes` the counts that may grow.
        """
        question = json.loads(json.dumps(question))
        self.header = {"question": question, "code": code, "sizes": sizes}
        if not self.saved:
            return self._write()
        if differences := _differences(self.saved["question"], question):
            raise InputError(
                f"{self.path} is for another question: {'; '.join(differences)}. "
                "It is untouched. Ask as before, or name another checkpoint."
            )
        changed = [name for name in code if self.saved["code"].get(name) != code[name]]
        for name, size in sizes.items():
            before = self.saved["sizes"].get(name, 0)
            if size < before:
                raise InputError(
                    f"{self.path} is for {before:,} {name}, and cannot go back to {size:,}. "
                    f"Ask for --{name} {before} or more, or name another checkpoint."
                )
            if changed and size > before:
                raise InputError(
                    f"{self.path} cannot be extended, as {', '.join(changed)} has changed since. "
                    f"To see its tables, ask for --{name} {before}. To go on, name another."
                )
        self.frozen = bool(changed)
        if changed:
            log.warning(
                "%s has changed since %s was saved. These are the saved tables; nothing is added.",
                ", ".join(changed),
                self.path,
            )
        else:
            log.info("Resuming from %s.", self.path)

    def standing(self, key: str, count: int) -> Standing:
        found = self.jobs.get(key, Standing(0, {}))
        if self.frozen and count and not found.done:
            raise InputError(f"{self.path} holds too little to show. Name another checkpoint.")
        return found

    def record(self, key: str, standing: Standing) -> None:
        if self.path:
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
                log.warning("%s The run goes on, and will try to save again.", error)
            self.failing = True

    def _write(self) -> None:
        if not self.path:
            return
        started = time.monotonic()
        try:
            jobs = {key: _plain(standing) for key, standing in self.jobs.items()}
            body = self.header | {"jobs": jobs}
            whole = {"kind": "fouine-sim checkpoint", "format": FORMAT, "sha256": _digest(body)}
            text = json.dumps(whole | body)
            writing.write(self.path, text)
            writing.write(_spare(self.path), text)
            self.unsaved = self.failing = False
        finally:
            spent = time.monotonic() - started
            self.due = started + max(LEAST_SECONDS_APART, SAVING_SHARE * spent)


def _spare(path: Path) -> Path:
    return path.with_name(path.name + ".spare")


def _digest(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body).encode()).hexdigest()


def _plain(standing: Standing) -> dict[str, Any]:
    lists = {name: value for name, value in standing.tally.items() if isinstance(value, list)}
    sums = {name: value.tolist() for name, value in standing.tally.items() if name not in lists}
    return {"done": standing.done, "sums": sums, "lists": lists}


def _arrays(job: dict[str, Any]) -> Tally:
    return {name: np.array(value, np.int64) for name, value in job["sums"].items()} | job["lists"]


def _read(path: Path) -> dict[str, Any]:
    content = reading.read_bytes(path, limits.CHECKPOINT_BYTES)
    if body := _parse(path, content):
        return body
    if not OPENING.startswith(content[: len(OPENING)].rstrip(b"\0")):
        raise InputError(f"{path} is not a checkpoint. It is untouched. Name another file.")
    spare = _spare(path)
    if spare.exists() and (
        body := _parse(spare, reading.read_bytes(spare, limits.CHECKPOINT_BYTES))
    ):
        log.warning("%s is cut short or damaged. Using its copy, %s.", path, spare)
        return body
    if not content:
        log.warning("%s is empty. Starting from the first deal.", path)
        return {}
    raise InputError(
        f"{path} is cut short or damaged, and there is no whole copy at {spare}. It is untouched. "
        "Restore either file, or name another checkpoint."
    )


def _parse(path: Path, content: bytes) -> dict[str, Any] | None:
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        return None
    if not isinstance(whole, dict) or whole.get("kind") != "fouine-sim checkpoint":
        return None
    with located(path):
        reading.check_format(whole.get("format"), FORMAT)
    body = {key: whole.get(key) for key in ("question", "code", "sizes", "jobs")}
    return body if _digest(body) == whole.get("sha256") else None


def _differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    found = []
    for name in before | now:
        was, asked = before.get(name), now.get(name)
        if isinstance(was, dict) and isinstance(asked, dict):
            found += _differences(was, asked)
        elif was != asked:
            found.append(f"{name} was {_brief(was)}, and is now {_brief(asked)}")
    return found[:1] if before.get("command") != now.get("command") else found


def _brief(value: Any) -> str:
    if isinstance(value, list):
        value = ", ".join(str(each["name"] if isinstance(each, dict) else each) for each in value)
    if isinstance(value, int):
        return str(value)
    return "not given" if value is None else quoted(value, 100)
