"""Nothing typed on the web page is lost."""

from playwright.sync_api import expect
from web.fakes import STORY, FakeTemporal, fake_app, running
from web.steps import ask, open_case, paste, press, row, select, set_date, settle, texts, upload

from closeread.errors import InputError
from closeread.samples import OUTAGE


def test_an_example_asks_before_it_replaces_anything_and_can_be_undone(page, server):
    paste(page, server, STORY)
    ask(page, "When did the pump fail?")
    page.fill("#question", "Half a quest")
    page.click("#show-documents")
    for reply in ("Keep my work", "Replace it"):
        expect(page.locator("#text")).to_have_value(STORY)
        page.get_by_role("button", name=OUTAGE.title).click()
        expect(page.get_by_role("dialog")).to_contain_text("the pasted text and 2 questions")
        press(page, reply)
    expect(page.locator("#result .prose")).to_have_text(OUTAGE.text)
    page.click("#undo")
    expect(page.locator("#result .prose")).to_have_text(STORY)
    expect(page.locator(".question")).to_have_text("When did the pump fail?")
    expect(page.locator("#question")).to_have_value("Half a quest")


def test_an_examples_documents_and_date_leave_with_it(page, server):
    page.goto(server)
    page.get_by_role("button", name=OUTAGE.title).click()
    page.click("#show-documents")
    expect(page.locator("#date")).to_have_value(OUTAGE.date)
    page.fill("#text", STORY)
    expect(page.locator("#date")).to_have_value("")
    expect(page.locator("#text")).to_have_value(STORY)
    expect(page.locator("#files li")).to_have_count(0)


def test_a_reload_or_going_back_keeps_everything_and_reads_nothing_again(page, server):
    warned, read = [], []
    page.on("dialog", lambda dialog: (warned.append(dialog.type), dialog.accept()))
    open_case(page, server)
    page.fill("#title", "Boiler claim")
    ask(page, "When was the claim settled?")
    set_date(page, "settled", "2020")
    press(page, "Reword")
    page.keyboard.type("Half a word")
    press(page, "Options")
    page.fill("#options", "one\ntw")
    page.on("request", lambda request: request.url.endswith("/cases") and read.append(request))
    for leave in (page.reload, lambda: (page.goto(f"{server}/healthz"), page.go_back())):
        leave()
        expect(page.locator(".verdict")).to_have_text("2020")
        expect(page.locator("#title")).to_have_value("Boiler claim")
        expect(page.locator("#options")).to_have_value("one\ntw")
    select(page, "settled")
    press(page, "Reword")
    expect(page.get_by_label("Wording")).to_have_value("Half a word")
    assert (warned, read) == (["beforeunload"] * 2, [])  # closing the tab would lose the correction


def test_files_too_large_to_keep_give_way_to_what_was_typed(page, server):
    page.on("dialog", lambda dialog: dialog.accept())
    open_case(page, server, {"log.txt": "The pump failed.", "scan.bin": b"\0" * 5_000_000})
    set_date(page, "pump", "2020")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Open them again")
    upload(page, {"log.txt": "The pump failed."})
    expect(page.locator(".when")).to_have_text("2020")


def test_editing_the_text_keeps_the_answers(page, server):
    paste(page, server, "The pump failed in 2020.")
    ask(page, "When did the pump fail?")
    page.click("#show-documents")
    page.fill("#text", "The pump failed in 2021.")
    page.click("#show-documents")
    expect(page.locator(".verdict")).to_have_text("2020")
    press(page, "Build it again")
    expect(page.locator(".verdict")).to_have_text("2021")


def test_a_result_of_other_settings_is_marked_and_not_exported(page):
    class Failing(FakeTemporal):
        def read(self, documents, **settings):
            if settings["date"]:
                raise InputError("no such luck")
            return super().read(documents, **settings)

    with running(fake_app(load_temporal=Failing)) as url:
        open_case(page, url)
        before = texts(page)
        page.click("#show-documents")
        page.fill("#date", "2024-05-01")
        press(page, "Build chronology")
        expect(page.get_by_role("alert")).to_contain_text("such luck")
        page.click("#show-documents")
        expect(page.locator("#stale")).to_be_visible()
        expect(page.locator("#show-export")).to_be_disabled()
        press(page, "Take the changes back")
        expect(page.locator("#stale")).to_be_hidden()
        expect(page.locator("#show-export")).to_be_enabled()
        assert texts(page) == before


def test_a_removed_file_comes_back_with_undo(page, server):
    open_case(page, server)
    page.click("#show-documents")
    press(page, "Remove log.txt")
    press(page, "Build chronology")
    expect(row(page, "alarm")).to_have_count(0)
    page.click("#undo")
    settle(page)
    expect(row(page, "alarm")).to_be_visible()
