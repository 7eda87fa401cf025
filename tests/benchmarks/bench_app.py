"""The app against a bare Panel page, in the same browser: the first paint, and a slider's repaint."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser import driving

# Looks through shadow roots on every frame, and answers one frame after the text is there.
SHOWN = """([selector, text]) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`"${text}" never showed`)), 45000);
    const has = root => [...root.querySelectorAll(selector)].some(e => e.textContent.includes(text)) ||
        [...root.querySelectorAll('*')].some(e => e.shadowRoot && has(e.shadowRoot));
    const look = () => requestAnimationFrame(has(document) ? done : look);
    look();
})"""


def visit(browser, url, ready, sliders):
    """Seconds until the page shows `ready`, then for a move of each slider, as (label, start, what shows)."""
    with driving.offline_page(browser) as page:
        start = time.perf_counter()
        page.goto(url, wait_until="domcontentloaded")
        page.evaluate(SHOWN, ready)
        driving.slider(page, "Tracts").focus()
        times = [time.perf_counter() - start]
        for label, value, selector, text in sliders:
            driving.slider(page, label).focus()
            moves = []
            for key, step in (
                ("Left", -1),
                ("Left", -2),
                ("Right", -1),
                ("Right", 0),
                ("Right", 1),
                ("Right", 2),
            ):
                page.wait_for_timeout(700)
                start = time.perf_counter()
                page.keyboard.press(f"Arrow{key}")
                page.evaluate(SHOWN, [selector, text.format(value + step)])
                moves.append(time.perf_counter() - start)
            times.append(median(moves))
        return times


def run():
    bare_server = driving.Server("-m", "tests.benchmarks.bare_page", "{port}")
    bare_sliders = [("Tracts", start, ".tabulator-cell", "Row 0 of {}") for start in (12, 14)]
    our_sliders = [
        ("Tracts", 12, ".status", "Tracts to {} "),
        ("Fields per Tract", 8, ".status", "Tract to {} "),
    ]
    with (
        TemporaryDirectory() as home,
        driving.app_server(home) as app,
        bare_server,
        driving.chromium() as browser,
    ):
        rounds = [
            (
                visit(browser, bare_server.url, [".tabulator-cell", "Row 0"], bare_sliders),
                visit(browser, f"{app.url}?seed={seed}", ["g[data-id]", ""], our_sliders),
            )
            for seed in range(4)
        ][1:]
    for index, what in enumerate(
        ("First page ready", "Repaint, Tracts slider", "Repaint, Fields per Tract slider")
    ):
        bare, ours = (median(each[side][index] for each in rounds) for side in (0, 1))
        yield what, f"{ours / bare:.2f}× a bare page ({ours:.2f} s, {bare:.2f} s)", "2×"
