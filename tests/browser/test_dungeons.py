from playwright.sync_api import expect

from tests.browser.driving import pick, press, tab


def test_rolling_two_dungeons_and_crossing_the_world_of_ruin(app):
    tab(app, "Solo")
    tab(app, "Dungeons")
    log = app.locator(".log")
    for count in (1, 2):
        press(app, "Roll a dungeon")
        expect(log.get_by_text("Rolled the dungeon")).to_have_count(count)
    app.locator('svg g[data-id$=".f2"]').first.press("Enter")
    press(app, "Open a sinkhole here")
    expect(log).to_contain_text("A ritual opened a sinkhole")
    press(app, "Go down the sinkhole")
    expect(log).to_contain_text("Went down the sinkhole")
    press(app, "Climb out")
    expect(log).to_contain_text("Climbed out")
    press(app, "Go down the sinkhole")
    pick(app, "Travel to", "1. ")
    expect(log).to_contain_text("Crossed the World of Ruin")
    app.get_by_label("Your own dice").fill("1")
    press(app, "Salvage")
    expect(log).to_contain_text("Salvaged in the mirror image")
