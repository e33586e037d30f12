def test_a_page_with_no_items_shows_its_working_and_fits_a_phone(project, publish, page, phone):
    terms = "+".join(map(str, range(1, 31)))
    project.write("mkdocs.yml", "site_name: Notes\nplugins: [claimbook]\n")
    project.write("docs/index.md", f"# Sums\n\nSo $1/3=0.333$, and ${terms}=465$.\n\n$${terms}$$\n")
    site = publish(project)
    page.goto(site.url())
    page.locator(".cb-sign").first.click()
    page.locator(":text('Rounded'):visible").wait_for()
    phone.goto(site.url())
    assert phone.locator(".cb-sign").last.bounding_box()["x"] < 375
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375
