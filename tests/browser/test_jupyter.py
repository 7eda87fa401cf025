"""The quick start in a real JupyterLab, opened by `lwf-lab lab`."""

import psutil
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.test_lab import choose, design_a_chart

QUIET = """
    --no-browser --allow-root --ip=127.0.0.1 --port={port} --IdentityProvider.token= --expose-app-in-browser
    --LabApp.news_url= --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
    --LabApp.extension_manager=readonly
"""


def test_the_quick_start_has_live_sliders_and_a_live_workbench(browser, tmp_path):
    own = {
        name: str(tmp_path / name)
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR")
    }
    server = driving.Server("-m", "lwf_lab", "lab", tmp_path / "mine", *QUIET.split(), env=own)
    with server, driving.offline_page(browser, height=6000) as page:
        try:
            use_the_quick_start(page, server)
        finally:
            for child in psutil.Process(server.process.pid).children(recursive=True):
                child.kill()


def use_the_quick_start(page, server):
    page.goto(f"{server.url}lab/tree/01_quick_start.ipynb")
    idle = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    page.wait_for_function(idle, timeout=90_000)
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")

    workbench = page.locator(".map g[data-id]")
    expect(workbench).to_have_count(9, timeout=120_000)
    tuned = page.locator(".widget-html g[data-id]")
    expect(tuned).to_have_count(9)
    page.locator(".widget-slider", has_text="Fields").get_by_role("slider").press("ArrowRight")
    expect(tuned).to_have_count(10)

    driving.slider(page, "Fields").press("ArrowLeft")
    expect(workbench).to_have_count(8)
    workbench.nth(1).click()
    expect(page.get_by_label("Breadcrumb").locator("a")).to_have_count(2)
    rename(page)
    choose(page, "Barbary", "Savage")
    with page.expect_download() as download:
        driving.pick(page, "Export", "Markdown")
    assert "Diner" in download.value.path().read_text(encoding="utf-8")

    for name, words in (("Play", "Check the Tract"), ("Solo", "Oracle"), ("Import", "Tables")):
        driving.tab(page, name)
        expect(page.get_by_text(words, exact=True).first).to_be_visible()
    design_a_chart(page)


def rename(page):
    """Typed as keys, since "d" twice deletes a cell, and saved with no pause after the last."""
    driving.press(page, "Edit")
    page.get_by_title("Edit Name").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("")
    page.keyboard.type("Daddy's Diner")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_label("Breadcrumb")).to_contain_text("Daddy's Diner")
