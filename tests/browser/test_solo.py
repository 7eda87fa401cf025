import re

from playwright.sync_api import expect

from lwf_lab.generate import generate_hex
from tests.browser.driving import pick, press, status, tab, visit

SEED = "tinker"


def cell(page, number):
    return page.locator(f'g[data-id$=".hex{number}"]')


def test_a_solo_day_is_all_in_the_log_after_a_restart(page, server):
    land = generate_hex(SEED)
    home, dungeon = next(
        pair for pair in land.discoveries() if pair[1].what == "dungeon" and pair[0].number > 1
    )
    log = page.locator(".log .sheet").last

    visit(page, server.url + "?page=Solo")
    press(page, "Set up a game")
    expect(status(page)).to_contain_text("Set up a solo game")
    page.get_by_role("textbox", name="Seed").fill(SEED)
    page.get_by_role("textbox", name="Seed").blur()
    expect(status(page)).to_contain_text(f"Set the seed to {SEED}")
    expect(page.get_by_role("heading", name=land.name)).to_be_visible()
    with page.expect_download() as download:
        pick(page, "Export", "Text Mapper")
    assert f'"{home.number}. {home.name}"' in download.value.path().read_text(encoding="utf-8")

    tab(page, "Journey")
    expect(page.get_by_text("Click a cell")).to_be_visible()
    cell(page, 40).click()
    expect(page.get_by_text("Arrived within")).to_be_visible()
    for day in (1, 2, 3):
        press(page, "Travel a day")
        expect(log).to_contain_text(f"Day {day}:")

    tab(page, "Oracle")
    page.get_by_role("textbox", name="Question").fill("Is the <b>gate</b> guarded?")
    page.get_by_role("textbox", name="Your own dice").fill("6")
    press(page, "Ask")
    expect(log).to_contain_text("guarded?")
    page.get_by_role("textbox", name="Your notes").fill("Then we walk in.")
    press(page, "Add to the log")
    expect(log).to_contain_text("Then we walk in.")

    tab(page, "Hex")
    cell(page, home.number).click()
    press(page, f"Enter {dungeon.name}")
    expect(page.get_by_role("tab", name="Dungeons", exact=True)).to_have_attribute("aria-selected", "true")

    tab(page, "Fatigue and Tension")
    press(page, "Take a shock")
    expect(status(page)).to_contain_text("takes a shock")

    tab(page, "Theurgy")
    page.get_by_role("textbox", name="Spell").fill("a door of smoke")
    for left in (1, 0):
        press(page, "Cast")
        expect(log).to_contain_text(f"Olam {left} of 2")
    press(page, "Cast")
    expect(page.get_by_role("alert")).to_contain_text("no Olam left")

    server.restart()
    visit(page, server.url + "?page=Solo")
    newest_first = (
        "casts a door of smoke",
        "takes a shock",
        dungeon.name,
        "Then we walk in.",
        "Is the <b>gate</b> guarded? (even odds) No.",
        "Day 3:",
        "Day 2:",
        "Day 1:",
        f"Rolled the hex {land.name}",
    )
    expect(log).to_contain_text(re.compile(".*".join(map(re.escape, newest_first)), re.DOTALL))
