import io
import os
import sys

import pytest

from closeread.documents.reading import read_document, read_documents
from closeread.errors import InputError


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def texts(documents):
    return {document.source: document.text for document in documents}


def test_a_folder_is_read_in_order_and_a_bad_file_stops_nothing(tmp_path):
    write(tmp_path, {"b.txt": b"B", "a/c.md": b"C", "a.png": b"\x89PNG\0\0", "empty.txt": b""})
    write(tmp_path, {".git/x": b"X", "~$b.docx": b"X", ".~lock.b.odt#": b"X", "Thumbs.db": b"X"})
    os.mkfifo(tmp_path / "pipe")
    documents, failures = read_documents([tmp_path, tmp_path / "gone.txt"])
    assert list(texts(documents).items()) == [("a/c.md", "C"), ("b.txt", "B")]
    causes = ["a.png is not text", "empty.txt is empty", "pipe is a", "gone.txt: there is no such"]
    assert all(cause in failure for cause, failure in zip(causes, failures, strict=True))


def test_sources_are_unique_and_a_file_is_read_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"x/n.txt": b"1", "y/n.txt": b"2", "y/m.txt": b"3", "m.txt": b"4"})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"5")))
    documents, failures = read_documents(["x", "y", "m.txt", "./m.txt", "x/n.txt", "-", "-"])
    assert not failures
    assert [(each.source, each.text) for each in documents] == [
        ("n.txt", "1"),
        ("y/m.txt", "3"),
        ("y/n.txt", "2"),
        ("m.txt", "4"),
        ("standard input", "5"),
    ]


def test_an_empty_folder_is_named(tmp_path):
    assert read_documents([tmp_path]) == ([], [f"{tmp_path} holds no files"])


def test_an_encoding_is_given_by_name(tmp_path):
    write(tmp_path, {"a.txt": "Paweł left Łódź.".encode("cp1250")})
    assert read_document(tmp_path / "a.txt", encoding="cp1250").text == "Paweł left Łódź."
    assert texts(read_documents([tmp_path], encoding="cp1250")[0]) == {"a.txt": "Paweł left Łódź."}
    for name in ("klingon", "base64", ""):
        with pytest.raises(InputError, match="there is no encoding"):
            read_documents([tmp_path], encoding=name)
