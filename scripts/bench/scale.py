"""A long job on threads, with a checkpoint, and on two local Dask workers."""

import logging
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest import mock

import psutil
from distributed import Client, LocalCluster

import fouine_sim
from fouine_sim.report.blocks import Block, Table
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.runner.cluster import Cluster
from scripts.bench.timing import HEADINGS, ratio, summary

SECONDS = 62


def job(deals: int, **options: Any) -> float:
    return fouine_sim.evaluate(deals=deals, seed=1, progress=False, **options).run["seconds"]


def with_checkpoint(deals: int) -> tuple[float, float]:
    """The job's seconds, and those spent saving."""
    spent, write = [], Checkpoint._write

    def timed(checkpoint: Checkpoint) -> None:
        started = time.perf_counter()
        write(checkpoint)
        spent.append(time.perf_counter() - started)

    with tempfile.TemporaryDirectory() as folder, mock.patch.object(Checkpoint, "_write", timed):
        return job(deals, threads=2, checkpoint=Path(folder) / "run.ckpt"), sum(spent)


def on_cluster(deals: int) -> tuple[float, float, int]:
    """The job's seconds, the CPU seconds of the scheduler and client for a task, and most held."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local) as client,
    ):
        job(1000, scheduler=client)
        held, submit = [], Cluster.submit

        def counted(cluster: Cluster, *chunk: Any) -> Any:
            held.append(len(local.scheduler.tasks))
            return submit(cluster, *chunk)

        # The scheduler runs in this process, beside the client.
        before = sum(psutil.Process().cpu_times()[:2])
        with mock.patch.object(Cluster, "submit", counted):
            taken = job(deals, scheduler=client)
        return taken, (sum(psutil.Process().cpu_times()[:2]) - before) / len(held), max(held)


def measure() -> list[Block]:
    deals = int(500_000 * SECONDS / job(500_000, threads=2))
    rounds = [
        (job(deals, threads=2), *on_cluster(deals), *with_checkpoint(deals)) for _ in range(3)
    ]
    threads, cluster, per_task, held, saved, saving = zip(*rounds, strict=True)
    rows = [
        ["Two Dask workers' rate, against two threads'", ratio(threads, cluster), "0.85"],
        [
            "Percent of a run spent saving checkpoints",
            ratio([100 * each for each in saving], saved),
            "under 2",
        ],
        ["Time with a checkpoint, against without", ratio(saved, threads), ""],
        ["Most tasks that the scheduler held at once", max(held), "bounded"],
        [
            "CPU time of the scheduler and client for a task, in ms",
            summary([1000 * each for each in per_task], 0),
            "",
        ],
    ]
    fed = round(Cluster.chunk_seconds / statistics.fmean(per_task), -1)
    return [
        Table(HEADINGS[:3], rows),
        f"The job is evaluate with {deals:,} deals a row: {summary(threads, 0)} seconds on two "
        "threads.",
        f"An estimate, not a measurement: a task lasts {Cluster.chunk_seconds} seconds, so at that "
        f"cost one scheduler and client would be saturated by about "
        f"{fed:.0f} worker threads. The cost includes "
        "Dask's idle upkeep, which two workers spread over few tasks, so the true number should be "
        "higher.",
    ]
