"""Correcting on the web page."""

import json

from playwright.sync_api import expect
from web.fakes import CASE
from web.steps import (
    ask,
    open_case,
    order,
    press,
    row,
    save_corrections,
    select,
    set_date,
    settle,
    texts,
    upload,
)

SELECT_WORDS = """words => {
  const prose = document.querySelector("#result .prose");
  const walker = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const at = walker.currentNode.data.indexOf(words);
  getSelection().setBaseAndExtent(walker.currentNode, at, walker.currentNode, at + words.length);
}"""


def test_a_date_changes_the_order_and_an_answer_and_can_be_undone(page, server):
    open_case(page, server)
    before = texts(page)
    ask(page, "Did the alarm sound before the crew arrived?")
    set_date(page, "alarm", "14 March 2024, 11 am")
    assert order(page, "alarm", "crew", "fan") == ["crew", "fan", "alarm"]
    expect(page.locator(".verdict")).to_contain_text("No")
    expect(row(page, "alarm")).to_be_focused()
    expect(row(page, "alarm").locator(".tag")).to_have_text("corrected")
    page.keyboard.press("Control+z")
    settle(page)
    assert texts(page) == before
    expect(page.locator(".verdict")).to_contain_text("Yes")
    press(page, "Redo")
    expect(row(page, "alarm").locator(".when")).to_have_text("14 Mar 2024 11:00")


def test_each_kind_of_correction_and_its_undo(page, server):
    open_case(page, server)
    before = page.locator(".row").all_text_contents()
    select(page, "condemned")
    page.get_by_role("button", name="Split off").last.click()
    expect(row(page, "condemned").locator(".when")).to_have_text(["15 Mar 2024", "16 Mar 2024"])
    select(page, "pump")
    press(page, "Merge with…")
    select(page, "alarm")
    expect(page.locator(".mentions q")).to_have_text(["The pump failed", "An alarm sounded"])
    select(page, "installed")
    press(page, "Clear date")
    expect(row(page, "installed").locator(".when")).not_to_contain_text("2019")
    press(page, "Reword")
    page.keyboard.type("Plant installed\n")
    expect(row(page, "Plant installed")).to_be_visible()
    select(page, "appealed")
    press(page, "Put before…")
    select(page, "roof")
    assert order(page, "roof", "appealed") == ["appealed", "roof"]
    for words, action in [("fan", "Hide"), ("crew", "Not key")]:
        select(page, words)
        press(page, action)
        assert not any(words in text for text in texts(page))
    press(page, "Mark as key")
    assert "The crew arrived" in texts(page)
    page.get_by_label("Document", exact=True).and_(page.locator("select")).select_option(
        "letter.txt"
    )
    page.evaluate(SELECT_WORDS, "a cheque")  # after an emoji, which counts as two in JavaScript
    press(page, "Add as an entry")
    expect(page.locator(".mentions q")).to_have_text("a cheque")

    kinds = [one["kind"] for one in json.loads(save_corrections(page))["corrections"]]
    assert kinds == ["split", "merge", "clear_date", "reword", "before", "hide", "key", "add"]
    for _ in range(9):
        page.click("#undo")
    settle(page)
    assert page.locator(".row").all_text_contents() == before


def test_a_contradiction_and_a_bad_date_are_refused_with_the_reason(page, server):
    open_case(page, server)
    for first, second in [("roof", "settled"), ("settled", "roof")]:
        select(page, first)
        press(page, "Put before…")
        select(page, second)
    expect(page.get_by_role("alert")).to_contain_text("contradicts Put “The roof collapsed")
    set_date(page, "fan", "03/04/2024")
    expect(page.get_by_role("alert")).to_contain_text("can be read in two ways")
    expect(page.get_by_label("When", exact=True)).to_have_value("03/04/2024")
    expect(page.locator("#show-corrections .count")).to_have_text("1")


def test_a_saved_file_applies_to_an_edited_case_and_reports_what_is_gone(page, server):
    open_case(page, server)
    set_date(page, "alarm", "2020")
    set_date(page, "roof", "2021")
    saved = save_corrections(page)
    page.evaluate("sessionStorage.clear()")
    edited = {
        "new.txt": "We moved in 1999.",
        "report.txt": CASE["report.txt"].replace("roof", "wall"),
    }
    open_case(page, server, CASE | edited | {"fixes.json": saved})
    expect(row(page, "alarm").locator(".when")).to_have_text("2020")
    expect(page.locator("#unapplied")).to_contain_text("1 correction could not be applied")
    press(page, "See why")
    expect(page.locator("dialog .problem")).to_contain_text("no longer in report.txt")
    upload(page, {"other.json": "[1]"}, to="#corrections-file")
    expect(page.get_by_role("alert")).to_contain_text("other.json is not a corrections file")
    press(page, "Close")
    assert save_corrections(page) == saved


def test_a_hidden_entry_can_be_brought_back(page, server):
    open_case(page, server)
    select(page, "fan")
    press(page, "Hide")
    page.keyboard.press("Escape")
    expect(row(page, "fan")).to_have_count(0)
    expect(page.locator(".summary")).to_be_focused()
    page.get_by_label("Entries to show").select_option("hidden")
    select(page, "fan")
    page.get_by_role("button", name="Remove the correction: Hide").click()
    settle(page)
    page.get_by_label("Entries to show").select_option("key")
    assert "The fan failed" in texts(page)
