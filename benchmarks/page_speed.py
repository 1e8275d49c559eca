"""Time the page on a short and a long log: python benchmarks/page_speed.py

Each action is timed in the browser, from the event to the next frame, and given beside its time
on the short log. Needs Playwright, and chromium on PATH.
"""

import argparse
import datetime
import shutil
import statistics

from local_server import HOST, local_server
from playwright.sync_api import Page, sync_playwright

SHORT = 100
VERBS = ("opened", "closed", "failed", "restarted", "leaked")
TIMED = """async ([action, round]) => {
  const rows = document.querySelectorAll(".row");
  const started = performance.now();
  if (action === "select") rows[(37 * round + 11) % rows.length].click();
  if (action === "filter") shown.view.chronology.filters.set({ words: round % 2 ? "" : "failed" });
  if (action === "correct") {
    const [at] = shown.view.chronology.items[round].entry.mentions;
    await correct({ kind: "date", at, begins: `${2000 + round}` });
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - started;
}"""


def log_of(count: int) -> str:
    first = datetime.datetime(2024, 3, 14)
    return "".join(
        f"{first + datetime.timedelta(minutes=7 * n):%Y-%m-%d %H:%M} Valve {n} {VERBS[n % 5]}.\n"
        for n in range(count)
    )


def milliseconds(page: Page, url: str, count: int) -> dict[str, float]:
    page.set_default_timeout(600_000)
    page.goto(url)
    log = {"name": "log.txt", "mimeType": "text/plain", "buffer": log_of(count).encode()}
    page.set_input_files("#file", log)
    page.wait_for_selector("main[aria-busy=false]")
    print(page.inner_text("#error") or page.inner_text(".summary"))
    return {
        action: statistics.median(page.evaluate(TIMED, [action, n]) for n in range(rounds))
        for action, rounds in (("select", 9), ("filter", 10), ("correct", 3))
    }


def main() -> None:
    from closeread import ChoiceReader, TemporalReader

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=2000)
    count = parser.parse_args().entries
    with (
        local_server(TemporalReader.load, ChoiceReader.load) as (port, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        url = f"http://{HOST}:{port}"
        short, long = (milliseconds(browser.new_page(), url, n) for n in (SHORT, count))
    for action, time in long.items():
        print(f"{action}: {time:.0f} ms, {time / short[action]:.1f} times that with {SHORT} lines")


if __name__ == "__main__":
    main()
