"""What reaches the disk, and in which order."""

import errno
import os
import stat
import sys

import pytest
from batch import fakes

from closeread.storage import make_folder, replacing, write_atomically

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows syncs no folder")


@pytest.fixture
def synced(monkeypatch):
    """Each sync in turn: "file", or the names that a folder held at that moment."""
    calls = []

    def fsync(descriptor):
        folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        calls.append(sorted(os.listdir(descriptor)) if folder else "file")  # noqa: PTH208

    monkeypatch.setattr(os, "fsync", fsync)
    return calls


def test_the_content_is_synced_and_then_its_name(tmp_path, synced):
    write_atomically(tmp_path / "quick", b"", durable=False)
    write_atomically(tmp_path / "kept", b"x")
    assert synced == ["file", ["kept", "quick"]]


def test_each_new_folders_name_is_synced(tmp_path, synced):
    for _ in range(2):
        make_folder(tmp_path / "a" / "b")
    assert synced == [["b"], ["a"]]


def test_a_jobs_output_keeps_its_name(tmp_path, synced):
    fakes.run(fakes.write_documents(tmp_path / "data.jsonl", 1), tmp_path / "out.jsonl")
    assert [".out.jsonl.closeread", "data.jsonl", "out.jsonl"] in synced


def test_only_a_folder_that_cannot_be_synced_at_all_is_forgiven(tmp_path, monkeypatch):
    failures = [errno.EINVAL, errno.EIO]

    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(failures.pop(0), "sync failed")

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(tmp_path / "file", b"x")
    with pytest.raises(OSError, match="sync failed"):
        write_atomically(tmp_path / "file", b"y")


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    write_atomically(tmp_path / "file", b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
