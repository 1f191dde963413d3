import compileall
import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import fouine_sim
from fouine_sim.studies.warm_up import warm_up

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The tests read English, whoever runs them.
os.environ.pop("FOUINE_SIM_LANG", None)
os.environ["LANGUAGE"] = "en"
# A shell's background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
# numba and matplotlib make so many objects that the usual pace costs a sixth of the time.
gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def compiled_once():
    # Even where Python is told to keep no bytecode, or each new process would make its own.
    compileall.compile_dir(fouine_sim.__path__[0], quiet=2)
    warm_up()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
