"""Where compiled code is kept, for how long, and what it is known by."""

import os
import time

from support import posix_only

from fouine_sim.jit import cache, digests


@posix_only
def test_a_folder_that_others_can_write_in_is_not_used(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("FOUINE_SIM_CACHE", str(tmp_path))
    assert cache.folder.__wrapped__() == tmp_path
    tmp_path.chmod(0o777)
    assert cache.folder.__wrapped__() != tmp_path and "Other users can write" in caplog.text


def test_only_our_own_long_unused_code_is_pruned(tmp_path):
    days = {f"old-{'a' * 24}.bin": 40, f"new-{'a' * 24}.bin": 20, "theirs-1.bin": 40}
    for name, age in days.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age * 24 * 3600,) * 2)
    cache.prune(tmp_path)
    assert sorted(each.name for each in tmp_path.iterdir()) == list(days)[1:]


def test_an_import_inside_a_function_counts_and_one_for_types_does_not(tmp_path):
    source = "if TYPE_CHECKING:\n    import typed\n\n\ndef f():\n    from inner import g\n"
    (tmp_path / "module.py").write_text(source)
    _, imported = digests._read(str(tmp_path / "module.py"))
    assert imported == ["inner", "inner.g"]
