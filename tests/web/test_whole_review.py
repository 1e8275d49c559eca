"""From files to a corrected export, with the shipped models and the real command."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from web.steps import ask, export, order, press, save_corrections, set_date, upload

from closeread.samples import COLD_STORE

pytestmark = pytest.mark.shipped


@contextmanager
def served():
    command = [sys.executable, "-m", "closeread", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(
                found[0]
                for line in process.stderr
                if (found := re.search(r"http://\S+", line)) and line.startswith("Serving")
            )
        finally:
            process.terminate()


def test_a_correction_outlives_the_server_and_exports_as_the_command_does(page, cli, tmp_path):
    folder = tmp_path / "Cold store"
    folder.mkdir()
    for name, text in COLD_STORE.documents.items():
        (folder / name).write_bytes(text.encode())
    question = "Did the standby compressor fail before the engineer arrived?"

    with served() as url:
        page.goto(url)
        upload(page, COLD_STORE.documents)
        ask(page, question)
        assert order(page, "standby", "engineer arrived") == ["engineer arrived", "standby"]
        expect(page.locator(".verdict")).to_contain_text("No")
        set_date(page, "standby", "14 Mar 2024 03:30")
        assert order(page, "standby", "engineer arrived") == ["standby", "engineer arrived"]
        expect(page.locator(".verdict")).to_contain_text("Yes")
        (tmp_path / "fixes.json").write_bytes(save_corrections(page))
        page.evaluate("sessionStorage.clear()")

    with served() as url:
        page.goto(url)
        upload(page, COLD_STORE.documents)
        page.click("#show-corrections")
        upload(page, {"fixes.json": (tmp_path / "fixes.json").read_bytes()}, to="#corrections-file")
        press(page, "Close")
        page.fill("#title", "Chronology: Cold store")
        exported = {"md": export(page, "Markdown"), "json": export(page, "JSON For")}

    corrections = ("--corrections", tmp_path / "fixes.json")
    for format, content in exported.items():
        out = tmp_path / f"out.{format}"
        assert cli("timeline", folder, *corrections, "--out", out)[0] == 0
        assert content == out.read_bytes()
    assert b"03:30" in exported["md"]
    assert "Yes" in cli("ask", folder, question, *corrections)[1]
