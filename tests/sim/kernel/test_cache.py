"""The compile cache hands out exactly what it was given, or nothing."""

import os

import pytest

from sim.kernel.jit.cache import VERSIONS_KEPT, working_copy

CODE = b"machine code"


def keep(version="v"):
    with working_copy("entry", version) as folder:
        (folder / "code").write_bytes(CODE)


def kept():
    with working_copy("entry", "v") as folder:
        return [path.read_bytes() for path in folder.iterdir()]


@pytest.fixture
def archive(tmp_path, monkeypatch):
    monkeypatch.setenv("TALUS_CACHE_DIR", str(tmp_path))
    keep()
    assert kept() == [CODE]
    (archive,) = (path for path in tmp_path.rglob("*") if path.is_file())
    return archive


def test_no_cut_and_no_flipped_byte_reaches_the_compiler(archive):
    sound = archive.read_bytes()
    for place, byte in enumerate(sound):
        for damaged in (sound[:place], sound[:place] + bytes([byte ^ 255]) + sound[place + 1 :]):
            archive.write_bytes(damaged)
            assert kept() in ([], [CODE])


def test_garbage_is_replaced(archive):
    archive.write_bytes(b"garbage")
    assert kept() == []
    keep()
    assert kept() == [CODE]


def test_what_cannot_be_replaced_is_named(archive, caplog):
    archive.unlink()
    archive.mkdir()
    keep()
    assert f"{archive}: cannot write it" in caplog.text


def test_a_run_never_sees_the_unfinished_work_of_another(archive):
    with working_copy("entry", "v") as folder:
        (folder / "code").write_bytes(b"newer")
        assert kept() == [CODE]
    assert kept() == [b"newer"]


def test_the_versions_that_were_used_longest_ago_are_pruned(archive):
    versions = archive.parents[1]
    for age in range(10):
        keep(f"v{age}")
        os.utime(versions / f"v{age}", (age, age))
        kept()
    newest = [f"v{age}" for age in range(11 - VERSIONS_KEPT, 10)]
    assert sorted(path.name for path in versions.iterdir()) == ["v", *newest]
