"""Opening, asking and exporting on the web page, in a real browser, against a real server."""

import json
import threading
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect
from web.fakes import CASE, MARKUP, STORY, FakeTemporal, fake_app, running
from web.steps import ask, export, open_case, paste, press, row, select, settle, texts, upload

from closeread.exports import export_entries
from closeread.samples import COLD_STORE


def test_several_files_make_one_chronology_and_nothing_else_is_fetched(page, server):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    open_case(page, server)
    assert texts(page) == [entry.text for entry in FakeTemporal().read(CASE).entries if entry.key]
    expect(page.locator("#announcer")).to_contain_text("entries")
    assert fetched == [f"{server}/", f"{server}/v1/cases"]


def test_dropped_files_join_the_case(page, server):
    open_case(page, server)
    files = page.evaluate_handle(
        """() => {
          const files = new DataTransfer();
          for (const year of [1990, 1991]) {
            files.items.add(new File([`It rained in ${year}.`], `${year}.txt`));
          }
          return files;
        }"""
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(page.locator("#show-documents .count")).to_have_text("5")
    expect(page.locator(".when").nth(1)).to_have_text("1991")


def test_one_box_takes_any_question_and_answers_stay(page, server):
    open_case(page, server)
    ask(page, "When was the claim settled?")
    expect(page.locator("#announcer")).to_have_text("Answer: 2 Apr 2024")
    expect(page.locator("mark.found").first).to_contain_text("The insurer settled")
    press(page, "Options")
    expect(page.locator(".ask label")).to_contain_text("___ marks a blank")
    page.fill("#options", "valve\nboiler")
    ask(page, "The ___ was condemned.")
    ask(page, "Did the alarm sound before the crew arrived?")
    expect(page.locator(".question")).to_have_text(
        [
            "Did the alarm sound before the crew arrived?",
            "The boiler was condemned.",
            "When was the claim settled?",
        ]
    )
    expect(page.locator(".verdict").first).to_contain_text("Yes")
    page.locator(".card .hit").last.click()
    expect(row(page, "settled")).to_have_attribute("aria-expanded", "true")


def test_the_choice_between_two_events_sticks(page, server):
    open_case(page, server)
    ask(page, "When did it fail?")
    choice = page.get_by_label("Taken to mean")
    other = choice.locator("option:not(:checked)").first.text_content()
    choice.focus()
    choice.select_option(label=other)
    settle(page)
    expect(page.locator(".verdict")).to_have_text(other.split("(")[1].rstrip(")"))
    expect(choice).to_be_focused()
    ask(page, "What happened before it failed?")
    select(page, "roof")
    press(page, "Hide")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".taken option:checked")).to_have_text([other, other])


def test_markup_in_a_document_question_option_or_name_stays_text(page, server):
    text = f"The pump {MARKUP} failed in 2020. It stopped."
    open_case(page, server, {f"{MARKUP}.txt": text})
    expect(page.locator(".source-name")).to_have_text(f"{MARKUP}.txt")
    assert page.text_content("#result .prose") == text
    ask(page, f"{MARKUP} before it stopped?")
    press(page, "Options")
    page.fill("#options", f"valve\n{MARKUP}")
    ask(page, f"{MARKUP} @placeholder")
    expect(page.locator(".question")).to_have_text(
        [f"{MARKUP} {MARKUP}", f"{MARKUP} before it stopped?"]
    )
    select(page, "stopped")
    press(page, "Reword")
    page.keyboard.type(f"{MARKUP}!")
    press(page, "Apply")
    assert f"{MARKUP}!" in texts(page)
    assert page.evaluate("window.broken") is None


def test_an_export_holds_what_the_filters_show_and_says_so(page, server):
    open_case(page, server)
    page.fill("#title", "Boiler claim")
    page.get_by_label("Filter by words").fill("FAILED")
    entries = [entry for entry in FakeTemporal().read(CASE).entries if "failed" in entry.text]
    note = "Key entries with the words “FAILED”: 2 of 10, from 3 documents."
    for name, format in [("Markdown", "md"), ("CSV", "csv"), ("JSON For", "json")]:
        assert export(page, name) == export_entries(
            entries, format, title="Boiler claim", note=note
        )
    report = export(page, "HTML").decode()
    page.goto("about:blank")
    page.set_content(report)
    expect(page.locator("h1")).to_have_text("Boiler claim")
    expect(page.locator("#stage > p")).to_have_text(note)
    assert texts(page) == [entry.text for entry in entries]


def test_offsets_count_into_the_uploaded_file(page, server):
    open_case(page, server)
    for entry in json.loads(export(page, "JSON For"))["entries"]:
        for quote in entry["mentions"]:
            assert CASE[quote["source"]][quote["start"] : quote["end"]] == quote["text"]


def test_doubts_and_unread_files_are_shown_in_the_pages_own_terms(page, server):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@other.test", "Pump"
    mail.set_content("The pump failed on 03/04/2024.")
    mail.add_attachment(b"\0" * 99, maintype="application", subtype="pdf", filename="pump.pdf")
    open_case(page, server, {"note.eml": mail.as_bytes(), "empty.txt": ""})
    warnings = page.locator(".check-list")
    for words in ("pump.pdf", "empty.txt", "set “03/04 means”"):
        expect(warnings).to_contain_text(words)
    expect(warnings).not_to_contain_text("--")


def test_a_case_that_the_server_forgot_is_read_again(page, monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_CASES", "1")
    with running(fake_app()) as url:
        open_case(page, url)
        other = {"documents": [{"name": "a", "text": "It failed."}]}
        assert page.request.post(f"{url}/v1/cases", data=other).ok
        ask(page, "When was the claim settled?")
        expect(page.locator(".verdict")).to_have_text("2 Apr 2024")


def test_errors_are_shown_plainly(page):
    with running(fake_app(max_body_bytes=1000)) as url:
        page.goto(url)
        press(page, "Build chronology")
        expect(page.get_by_role("alert")).to_contain_text("paste a text")
        upload(page, {"big.txt": "x" * 1001})
        expect(page.get_by_role("alert")).to_have_text(
            "big.txt is over this server's limit of 750 bytes."
        )
        upload(page, {"empty.txt": ""})
        expect(page.get_by_role("alert")).to_contain_text("empty.txt is empty")


def test_progress_shows_and_a_cancelled_result_does_not(page):
    release = threading.Event()
    with running(fake_app(load_temporal=lambda: release.wait(60) and FakeTemporal())) as url:
        page.goto(url)
        page.fill("#text", STORY)
        page.click("#build")
        expect(page.locator("#progress")).to_contain_text("Reading the documents")
        press(page, "Cancel")
        release.set()
        expect(page.locator("#text")).to_have_value(STORY)
        expect(page.locator("#result, #error, #progress").locator("visible=true")).to_have_count(0)
        press(page, "Build chronology")
        expect(row(page, "crew")).to_be_visible()


def test_the_page_asks_for_the_token(page):
    with running(fake_app(token="sesame")) as url:
        page.goto(url)
        page.fill("#text", STORY)
        page.click("#build")
        for token, message in [("wrong", "needs its token"), ("sesame", "token is wrong")]:
            expect(page.get_by_role("alert")).to_contain_text(message)
            page.fill("#token", token)
            page.press("#token", "Enter")
        expect(row(page, "crew")).to_be_visible()


def test_a_text_without_events_says_so(page, server):
    paste(page, server, "Blue. Green.")
    expect(page.locator(".rest")).to_have_text("No events were found.")


@pytest.mark.parametrize("width", [360, 920])
def test_nothing_is_wider_than_a_small_screen(page, server, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(server)
    page.get_by_role("button", name=COLD_STORE.title).click()
    select(page, "condemned")
    press(page, "Set date")
    press(page, "Filters")
    too_wide = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth).length"
    assert page.eval_on_selector_all("html, .pane, .scroll", too_wide) == 0
    page.locator(".quote").first.click()
    expect(page.locator("mark.found").first).to_be_in_viewport()
    assert page.locator(".sources .scroll").bounding_box()["height"] > 350
