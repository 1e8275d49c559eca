"""The web page, in a real browser, against a real server."""

import json
import threading
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect
from web.fakes import MARKUP, STORY, FakeTemporal, fake_app, running

from closeread.chronology.event_table import timeline_csv
from closeread.samples import OUTAGE


def paste(page, url, text):
    page.goto(url)
    page.fill("#text", text)


def ask(page, question):
    page.click("#tab-ask")
    page.fill("#question", question)
    page.press("#question", "Enter")


def upload(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def export(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=kind, exact=True).click()
    return download.value.path().read_bytes().decode()


def test_paste_ask_and_click_an_event_after_an_emoji(page, server):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    paste(page, server, STORY)
    ask(page, "🚒 What happened before the crew arrived?")
    expect(page.locator(".prose mark.answer")).to_have_text(["failed", "sounded", "leaked"])
    expect(page.locator(".prose mark.anchor")).to_have_text(["arrived"])
    expect(page.locator(".question mark.relation")).to_have_text(["before"])
    expect(page.locator(".question mark.anchor")).to_have_text(["arrived"])
    page.locator(".hit").nth(1).click()
    expect(page.locator("mark.found")).to_have_text(["sounded"])

    page.click("#tab-timeline")
    page.click("#run")
    page.locator("mark.event", has_text="sounded").click()
    expect(page.locator("mark[data-relation=before]")).to_have_text(["failed"])
    expect(page.locator("mark[data-relation=during]")).to_have_text(["leaked"])
    expect(page.locator("mark[data-relation=after]")).to_have_text(["arrived", "closed"])
    expect(page.locator(".row[aria-pressed=true] b")).to_have_text(["sounded"])
    assert page.text_content("#result .prose") == STORY
    assert fetched == [f"{server}/", f"{server}/v1/ask", f"{server}/v1/timeline"]


def test_markup_in_a_document_question_option_or_file_name_stays_text(page, server):
    text = f"The pump {MARKUP} failed. It stopped."
    page.goto(server)
    upload(page, f"{MARKUP}.txt", text.encode())
    expect(page.locator("#name")).to_have_text(f"{MARKUP}.txt")
    page.click("#run")
    expect(page.locator("#result .prose")).to_have_text(text)
    ask(page, f"{MARKUP} before it stopped?")
    expect(page.locator(".question")).to_have_text(f"{MARKUP} before it stopped?")
    page.click("#tab-choose")
    page.fill("#blank", f"{MARKUP} @placeholder")
    page.fill("#options", f"valve\n{MARKUP}")
    page.click("#run")
    expect(page.locator(".question")).to_have_text(f"{MARKUP} {MARKUP}")
    expect(page.locator(".about")).to_have_text(f"Evidence, from {MARKUP}.txt")
    expect(page.locator(".prose mark.evidence")).to_have_text(f"The pump {MARKUP} failed.")
    assert page.evaluate("window.broken") is None


def test_exports_count_offsets_into_the_uploaded_file(page, server):
    text = "The pump failed.\r\n\r\nThe crew arrived.\r\n"
    timeline = FakeTemporal().timeline(text)
    page.goto(server)
    upload(page, "log.txt", text.encode())
    expect(page.locator("#name")).to_have_text("log.txt")
    page.click("#run")
    assert json.loads(export(page, "JSON")) == timeline.to_dict()
    assert export(page, "CSV") == "\ufeff" + timeline_csv(timeline)
    report = export(page, "HTML")
    page.goto("about:blank")
    page.set_content(report)
    expect(page.locator("h1")).to_have_text("log.txt")
    expect(page.locator("mark.event")).to_have_text(["failed", "arrived"])


def test_a_doubt_about_a_file_is_shown(page, server):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@other.test", "Pump"
    mail.set_content("The pump failed.")
    mail.add_attachment(b"x", maintype="image", subtype="png", filename="pump.png")
    page.goto(server)
    upload(page, "note.eml", mail.as_bytes())
    expect(page.locator("#file-warnings")).to_contain_text("attachment")
    assert "The pump failed." in page.input_value("#text")


def test_an_example_runs_and_its_date_leaves_with_it(page, server):
    page.goto(server)
    page.get_by_role("button", name=OUTAGE.title).click()
    expect(page.locator(".row .when").first).to_have_text("10:0514 Mar 2024")
    page.click("#edit")
    page.fill("#text", STORY)
    expect(page.locator("#date")).to_have_value("")
    expect(page.locator("#edit")).to_be_hidden()  # the old result is gone


def test_another_anchor_can_be_picked(page, server):
    paste(page, server, "The pump failed. It restarted. The fan failed.")
    ask(page, "What happened before it failed?")
    expect(page.locator(".card .empty")).to_have_text("Nothing in the text fits.")
    page.get_by_text("1 other event could be meant").click()
    page.get_by_role("button", name="Use this").click()
    expect(page.locator(".prose mark.answer")).to_have_text(["failed", "restarted"])


def test_errors_are_shown_plainly(page):
    with running(fake_app(max_body_bytes=1000)) as url:
        page.goto(url)
        page.click("#run")
        expect(page.get_by_role("alert")).to_contain_text("Paste a text")
        upload(page, "big.txt", b"x" * 1001)
        expect(page.get_by_role("alert")).to_have_text("big.txt is over the limit of 1,000 bytes.")
        upload(page, "empty.txt", b"")
        expect(page.get_by_role("alert")).to_contain_text("empty.txt")


def test_progress_shows_and_a_cancelled_result_does_not(page):
    release = threading.Event()
    with running(fake_app(load_temporal=lambda: release.wait(60) and FakeTemporal())) as url:
        paste(page, url, STORY)
        page.click("#run")
        expect(page.locator("#progress")).to_contain_text("ordering the events")
        page.click("#cancel")
        expect(page.locator("#progress")).to_be_hidden()
        release.set()
        ask(page, "What happened after the crew arrived?")
        expect(page.locator(".hit")).to_have_count(2)
        page.click("#tab-timeline")
        expect(page.locator("#editor")).to_be_visible()


def test_the_page_asks_for_the_token(page):
    with running(fake_app(token="sesame")) as url:
        paste(page, url, STORY)
        page.click("#run")
        for token, message in [("wrong", "needs its token"), ("sesame", "token is wrong")]:
            expect(page.get_by_role("alert")).to_contain_text(message)
            page.fill("#token", token)
            page.press("#token", "Enter")
        expect(page.locator(".row")).to_have_count(6)


@pytest.mark.parametrize("task", ["timeline", "ask", "choose"])
def test_nothing_is_wider_than_a_phone(page, server, task):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(server)
    page.click(f"#tab-{task}")
    page.get_by_role("button", name=OUTAGE.title).click()
    expect(page.locator(".view")).to_be_visible()
    too_wide = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth).length"
    assert page.eval_on_selector_all("html, .pane, .scroll", too_wide) == 0
