"""The app against a bare Panel page, in the same browser: the first paint, and a slider's repaint."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser import driving

# Counts elements through shadow roots, on every frame, until there are as many as wanted.
SETTLED = """([selector, count]) => new Promise(done => {
    const found = root => root.querySelectorAll(selector).length +
        [...root.querySelectorAll('*')].reduce((n, e) => n + (e.shadowRoot ? found(e.shadowRoot) : 0), 0);
    const look = () => found(document) == count ? requestAnimationFrame(done) : requestAnimationFrame(look);
    look();
})"""


def visit(browser, url, selector):
    """Seconds until the page is ready, and for each move of its Tracts slider."""
    with driving.offline_page(browser) as page:
        start = time.perf_counter()
        page.goto(url, wait_until="domcontentloaded")
        page.evaluate(SETTLED, [selector, 12])
        driving.slider(page, "Tracts").focus()
        ready, moves = time.perf_counter() - start, []
        for count in (13, 14, 15, 14, 13, 12, 11, 10):
            page.wait_for_timeout(600)
            key = "ArrowRight" if len(moves) < 3 else "ArrowLeft"
            start = time.perf_counter()
            page.keyboard.press(key)
            page.evaluate(SETTLED, [selector, count])
            moves.append(time.perf_counter() - start)
        return ready, median(moves)


def run():
    bare_server = driving.Server("-m", "tests.benchmarks.bare_page", "{port}")
    with (
        TemporaryDirectory() as home,
        driving.app_server(home) as app,
        bare_server,
        driving.chromium() as browser,
    ):
        rounds = [
            (
                visit(browser, bare_server.url, ".tabulator-row"),
                visit(browser, f"{app.url}?seed={seed}", "g[data-id]"),
            )
            for seed in range(4)
        ][1:]
    for index, what in enumerate(("First page ready", "Repaint after a Domain's slider")):
        bare, ours = (median(each[side][index] for each in rounds) for side in (0, 1))
        yield f"{what}, against a bare Panel page", f"{ours / bare:.2f}× ({ours:.2f} s, {bare:.2f} s)", "2×"
