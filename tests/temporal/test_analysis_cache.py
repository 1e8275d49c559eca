"""What was read once is not read again, and a cache never changes a result."""

import os
import stat
from dataclasses import dataclass

import numpy as np
import pytest
from rule_scanner import RuleScanner, rule_reader

from closeread import TemporalReader, rereading
from closeread.chronology.evidence import evidence_in
from closeread.documents.document import Document
from closeread.errors import InputError
from closeread.temporal import cache
from closeread.temporal.analysis import Analysis

CASE = {
    "log.txt": "On 2 May 2021 the café flooded. The pump failed on 3 May 2021.",
    "letter.txt": "We 👩‍🚒 reopened on 9 May 2021.",
    "quiet.txt": "Nothing here.",
}
VAGUE = "The pump failed on 03/04/2019. We reopened yesterday."


def cached_reader(folder, fingerprint="rules"):
    reader = rule_reader()
    reader.cache, reader.fingerprint = cache.AnalysisCache(folder), fingerprint
    return reader


def documents_read(reader, documents=CASE, **more):
    before = reader.scanner.read
    assert reader.read(documents, **more).timeline == rule_reader().timeline(documents)
    return reader.scanner.read - before


def test_only_new_or_changed_documents_are_read(tmp_path):
    assert documents_read(cached_reader(tmp_path)) == 3
    reader = cached_reader(tmp_path)
    assert documents_read(reader) == 0
    assert documents_read(reader, {"renamed.txt": CASE["log.txt"]}) == 0
    assert documents_read(reader, CASE | {"new.txt": "It rained."}) == 1
    assert documents_read(reader, CASE | {"log.txt": "It snowed."}) == 1
    assert documents_read(cached_reader(tmp_path, "another model")) == 3


def test_memory_keeps_only_the_last_case():
    reader, memory = rule_reader(), {}
    assert documents_read(reader, memory=memory) == 3
    assert documents_read(reader, {"a.txt": CASE["log.txt"], "b": "It ended."}, memory=memory) == 1
    assert len(memory) == 2


def test_memory_spares_the_rules_too(monkeypatch):
    reader, memory, ruled = rule_reader(), {}, []
    first = reader.read(CASE, memory=memory)
    before = first.timeline.to_dict()
    more = CASE | {"new.txt": "The café flooded on 4 May 2021, after the pump failed."}
    expected = rule_reader().timeline(more)

    def counted(document, *given, **options):
        ruled.append(document.source)
        return evidence_in(document, *given, **options)

    monkeypatch.setattr(rereading, "evidence_in", counted)
    assert reader.read(more, memory=memory).timeline == expected
    assert ruled == ["new.txt"]
    assert first.with_corrections(None).timeline.to_dict() == before


@pytest.mark.parametrize(
    ("documents", "options"),
    [
        ({"a.txt": VAGUE}, {"date": "2020-01-09"}),
        ({"a.txt": VAGUE}, {"day_first": False}),
        ({"b.txt": VAGUE}, {}),
        ({"a.txt": VAGUE, "copy.txt": VAGUE}, {}),
    ],
)
def test_memory_follows_a_new_name_or_date(documents, options):
    reader, memory = rule_reader(), {}
    usual = {"date": "2021-06-01", "day_first": True}
    before = reader.read({"a.txt": VAGUE}, memory=memory, **usual).timeline
    after = reader.read(documents, memory=memory, **usual | options).timeline
    assert before != after == rule_reader().timeline(documents, **usual | options)
    assert reader.scanner.read == 1


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda was: was[:-1], lambda was: was[:-1] + b"\x07", bytes.upper]
)
def test_a_damaged_entry_is_read_again_and_mended(tmp_path, caplog, damage):
    reader = cached_reader(tmp_path)
    reader.read(CASE)
    entry = max(tmp_path.iterdir(), key=lambda path: path.stat().st_size)
    entry.write_bytes(damage(entry.read_bytes()))
    assert documents_read(reader) == 1
    assert f"{entry} (it is cut short or changed), so its document is read again" in caplog.text
    assert documents_read(reader) == 0


def test_an_entry_under_another_name_is_not_used(tmp_path):
    reader = cached_reader(tmp_path)
    reader.read(CASE)
    first, second, _ = tmp_path.iterdir()
    first.write_bytes(second.read_bytes())
    assert documents_read(reader) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_entries_are_private_and_hold_no_text(tmp_path):
    cached_reader(tmp_path / "cache").read(CASE)
    assert stat.S_IMODE((tmp_path / "cache").stat().st_mode) == 0o700
    for entry in (tmp_path / "cache").iterdir():
        assert stat.S_IMODE(entry.stat().st_mode) == 0o600
        assert b"flooded" not in entry.read_bytes()


def test_a_cache_inside_the_case_is_no_document(tmp_path):
    (tmp_path / "log.txt").write_text(CASE["log.txt"], "utf-8")
    reader = cached_reader(tmp_path / "cache")
    assert [reader.read(tmp_path).unread for _ in range(2)] == [[], []]
    assert reader.scanner.read == 1


def test_a_cache_that_cant_be_written_costs_one_warning(tmp_path, caplog):
    reader = cached_reader(tmp_path / "cache")
    (tmp_path / "cache").rmdir()
    assert documents_read(reader) == 3
    assert caplog.text.count("Can't write to the cache") == 1


def test_a_file_is_refused_as_the_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(InputError, match="notes as the cache folder: it is a file"):
        cache.AnalysisCache(tmp_path / "notes")


def test_every_array_of_an_analysis_is_kept(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Longer(Analysis):
        more: np.ndarray | None = None
        absent: np.ndarray | None = None

    monkeypatch.setattr(cache, "Analysis", Longer)
    plain = RuleScanner().analyse(Document("log.txt", CASE["log.txt"]))
    analysis = Longer(**vars(plain), more=np.arange(6, dtype=np.float16).reshape(2, 3).T)
    loaded = cache.from_bytes(cache.to_bytes(analysis, "key"), "key", analysis.text)
    np.testing.assert_equal(vars(loaded), vars(analysis))
    assert loaded.more.dtype == np.float16


def test_the_commands_share_a_cache_and_use_none_unasked(cli, temporal_model, tmp_path):
    note, folder = tmp_path / "note.txt", tmp_path / "cache"
    note.write_text("They failed on 2 May 2021. Then we left.")
    timeline = ("timeline", note, "--json", "--model", temporal_model)
    plain = cli(*timeline)[:2]
    assert list(tmp_path.iterdir()) == [note]
    cli("ask", note, "When did they fail?", "--model", temporal_model, "--cache", folder)
    (entry,) = folder.iterdir()
    written = entry.stat().st_ino
    assert cli(*timeline, "--cache", folder)[:2] == plain
    assert [one.stat().st_ino for one in folder.iterdir()] == [written]
    TemporalReader.load(temporal_model, precision="fp32", cache=folder).read(note)
    assert len(list(folder.iterdir())) == 2
