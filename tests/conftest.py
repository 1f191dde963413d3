import compileall
import gc
import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings
from support.logs import READERS
from support.phones import ChromiumPhone

import fouine_sim
from fouine_sim.runner.warm_up import warm_up

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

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


@pytest.fixture(scope="module")
def browser():
    # Imported here, since the checks of other platforms run without it.
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install Chromium (sudo apt-get install chromium), or set CHROMIUM to its path."
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def open_on_phone(browser):
    """Opens the coach's page on a phone, which must meet no trouble."""
    phones = []

    def opened(*asked, beside=None, **options):
        phones.append(ChromiumPhone(beside or browser, *asked, **options))
        return phones[-1]

    yield opened
    for phone in phones:
        phone.page.context.close()
        assert not phone.troubles


@pytest.fixture(scope="module")
def five_deals(tmp_path_factory):
    """The bytes of one short log, in each format."""
    paths = {kind: tmp_path_factory.mktemp("logs") / f"log.{kind}" for kind in READERS}
    for path in paths.values():
        fouine_sim.simulate(path, deals=5, seed=1)
    return {kind: path.read_bytes() for kind, path in paths.items()}


@pytest.fixture
def short_log(folder, five_deals):
    (folder / "log.csv").write_bytes(five_deals["csv"])
