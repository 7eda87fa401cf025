from playwright.sync_api import expect

from lwf_lab import export


def test_the_exported_page_works_on_a_phone_with_no_script(browser, domain, tmp_path):
    html = export(domain, "html", tmp_path / "domain.html").read_text(encoding="utf-8")
    grounds = set()
    for scheme in ("light", "dark"):
        phone = {"width": 360, "height": 740}
        with browser.new_context(viewport=phone, color_scheme=scheme, java_script_enabled=False) as context:
            context.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
            page = context.new_page()
            page.goto("http://127.0.0.1/domain.html")
            tract = domain.tracts[0]
            for region in (tract, tract.fields[0]):
                page.locator(f'svg a[href="#{region.id}"]').click()
                expect(page.locator(f'[id="{region.id}"]')).to_be_in_viewport()
            assert page.evaluate("document.documentElement.scrollWidth") == phone["width"]
            grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(grounds) == 2
