"""Whose code a module is: ours, an installed package's, or the user's own."""

import sysconfig
from pathlib import Path
from types import ModuleType


def is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == "fouine_sim"


def is_installed(file: str) -> bool:
    """Whether a file came with Python or from a package, so that nobody is editing it."""
    packaged = {"site-packages", "dist-packages"} & set(Path(file).parts)
    return bool(packaged) or Path(file).is_relative_to(sysconfig.get_path("stdlib"))


def is_users(module: ModuleType | None) -> bool:
    if module is None or not (file := getattr(module, "__file__", None)):
        return False
    return not is_ours(module.__name__) and not is_installed(file)
