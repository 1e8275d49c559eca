"""A corrections file of any version still applies whole. Never remake the frozen ones."""

import json
from pathlib import Path

from rule_scanner import rule_reader

from closeread.chronology.corrections.file import CORRECTIONS_VERSION

FROZEN = Path(__file__).with_name("frozen")


def test_each_version_has_a_frozen_file():
    files = FROZEN.glob("corrections-*/corrections.json")
    versions = {json.loads(path.read_bytes())["format_version"] for path in files}
    assert versions == set(range(1, CORRECTIONS_VERSION + 1))


def test_version_1_applies_whole():
    folder = FROZEN / "corrections-1"
    case = rule_reader().read(folder, corrections=folder / "corrections.json")
    assert [outcome.problem for outcome in case.outcomes] == [None] * 10
    by_id = {entry.id: entry for entry in case.entries}
    about = {
        correction.kind: [by_id[name] for name in outcome.entries]
        for correction, outcome in zip(case.corrections, case.outcomes, strict=True)
    }
    (dated,), (merged,) = about["date"], about["merge"]
    assert dated.begins.earliest == "2021-05-02T23:15:00+01:00"
    assert dated.ends.latest.startswith("2021-05-04T23:59:59")
    assert about["clear_date"][0].dated_by in (None, "bounded")
    assert about["reword"][0].text == "The café opened again"
    assert about["hide"][0].hidden
    assert 5 in [quote.line for quote in about["hide"][0].mentions]
    assert (about["key"][0].key, about["not_key"][0].key) == (True, False)
    assert {quote.source for quote in merged.mentions} == {"log.txt", "letter.txt"}
    assert [len(entry.mentions) for entry in about["split"]] == [1, 1]
    assert sorted(about["before"], key=case.entries.index) == about["before"]
    assert about["add"][0].text == "a cheque for the full sum"
