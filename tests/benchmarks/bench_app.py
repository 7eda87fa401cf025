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

MOVES = (("Left", -1), ("Left", -2), ("Right", -1), ("Right", 0), ("Right", 1), ("Right", 2))
SLIDERS = {
    "a Tract's Fields": ("&at=t1", "Fields", 8),
    "a Domain's Tracts": ("", "Tracts", 12),
    "a Domain's Fields per Tract": ("", "Fields per Tract", 8),
}


def visit(browser, url, ready, label, value, selector, text):
    """Seconds until the page shows `ready`, and until it shows `text` after a move of the slider."""
    with driving.offline_page(browser) as page:
        start = time.perf_counter()
        page.goto(url, wait_until="domcontentloaded")
        page.evaluate(SHOWN, [ready, ""])
        driving.slider(page, label).focus()
        first, moves = time.perf_counter() - start, []
        for key, step in MOVES:
            page.wait_for_timeout(700)
            start = time.perf_counter()
            page.keyboard.press(f"Arrow{key}")
            page.evaluate(SHOWN, [selector, text.format(value + step)])
            moves.append(time.perf_counter() - start)
        return first, median(moves)


def row(what, pairs):
    bare, ours = map(median, zip(*pairs, strict=True))
    return what, f"{ours / bare:.2f}× a bare page ({ours:.2f} s, {bare:.2f} s)", "2×"


def run():
    with (
        TemporaryDirectory() as home,
        driving.app_server(home) as app,
        driving.Server("-m", "tests.benchmarks.bare_page", "{port}") as bare,
        driving.chromium() as browser,
    ):

        def pair(seed, query, label, value):
            cell = ".tabulator-cell"
            return (
                visit(browser, bare.url, cell, "Tracts", 12, cell, "Row 0 of {}"),
                visit(
                    browser, f"{app.url}?seed={seed}{query}", "g[data-id]", label, value, ".status", "to {} "
                ),
            )

        pair("warm", *SLIDERS["a Domain's Tracts"])
        pairs = {what: [pair(f"{how[1]}{n}", *how) for n in range(5)] for what, how in SLIDERS.items()}
    yield row("First page ready", [(a[0], b[0]) for each in pairs.values() for a, b in each])
    for what, each in pairs.items():
        yield row(f"Repaint, {what}", [(a[1], b[1]) for a, b in each])
