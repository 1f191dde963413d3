import shutil
import zipfile

import pytest
from support.releases import RELEASED


@pytest.fixture(scope="session")
def unzipped(tmp_path_factory):
    place = tmp_path_factory.mktemp("released")
    with zipfile.ZipFile(RELEASED / "v0_2_0" / "files.zip") as file:
        file.extractall(place)
    return place


@pytest.fixture
def released_files(unzipped, folder):
    """A working directory with the files of release 0.2.0."""
    return shutil.copytree(unzipped, folder, dirs_exist_ok=True)
