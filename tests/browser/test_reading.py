"""Previews, claims and steps, by mouse, keyboard and touch."""

import re

import pytest
from playwright.sync_api import expect

from browser.conftest import write_long_page

EXAMPLE = "items/ex-uneven-proposal"
TRIGGERS = [
    pytest.param(".cb-fact .cb-ref", "is accepted with", id="item"),
    pytest.param(".cb-step .cb-cite:text('[F2]')", "rejected mass stays", id="fact"),
    pytest.param(".cb-by a:text('step 2.1')", "each row adds up", id="step"),
    pytest.param(".cb-step .cb-sign", "Recomputed", id="claim"),
    pytest.param(".cb-proof svg a[href$='F2']", "rejected mass stays", id="node"),
]


def anchors(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((e) => e.id.split('/')[1])")


@pytest.mark.parametrize(("trigger", "shown"), TRIGGERS)
def test_pointing_shows_a_card_that_can_be_entered(site, page, trigger, shown):
    page.goto(site.url(EXAMPLE))
    card = page.locator(".cb-card")
    page.locator(trigger).first.hover()
    expect(card).to_contain_text(shown)
    card.hover(position={"x": 4, "y": 4})
    page.wait_for_timeout(300)
    expect(card).to_be_visible()
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()


@pytest.mark.parametrize(("trigger", "shown"), TRIGGERS)
def test_focus_shows_a_card_and_escape_closes_it(site, page, trigger, shown):
    page.goto(site.url(EXAMPLE))
    page.locator(trigger).first.focus()
    expect(page.locator(".cb-card")).to_contain_text(shown)
    expect(page.locator(trigger).first).to_have_accessible_description(re.compile(shown))
    page.keyboard.press("Escape")
    expect(page.locator(".cb-card")).to_be_hidden()


@pytest.mark.parametrize(("trigger", "shown"), TRIGGERS)
def test_a_tap_shows_a_card_within_the_screen(site, phone, trigger, shown):
    phone.goto(site.url(EXAMPLE))
    card = phone.locator(".cb-card")
    phone.locator(trigger).first.tap()
    expect(card).to_contain_text(shown)
    expect(card).to_be_in_viewport(ratio=1)
    assert phone.url == site.url(EXAMPLE)
    phone.locator(".md-header__title").tap()
    expect(card).to_be_hidden()


def test_a_second_tap_follows_the_link(site, phone):
    phone.goto(site.url(EXAMPLE))
    link = phone.locator(".cb-fact .cb-ref").first
    link.tap()
    expect(phone.locator(".cb-card")).to_be_visible()
    link.tap()
    expect(phone).to_have_url(site.url("items/lem-acceptance"))


def test_a_preview_has_working_links_and_no_ids(site, page):
    page.goto(site.url("library"))
    preview = "window.claimbook.preview('../items/alg-kernel/').then((e) => e.outerHTML)"
    html = page.evaluate(preview)
    assert f'href="{site.url("items/lem-acceptance")}"' in html
    assert " id=" not in html


def test_the_preview_of_a_false_statement_says_so(site, page):
    page.goto(site.url("items/ex-signs"))
    page.locator(".cb-statement .cb-ref").hover()
    expect(page.locator(".cb-card").get_by_text("This statement is false")).to_be_visible()


@pytest.mark.parametrize("way", ["mouse", "keyboard", "touch", "address"])
def test_choosing_a_step_lights_up_what_it_uses(site, new_page, way):
    page = new_page(has_touch=way == "touch")
    anchor = "ex-uneven-proposal/2.1"
    page.goto(site.url("library/kernels") + (f"#{anchor}" if way == "address" else ""))
    step = page.locator(f"[id='{anchor}']")
    if way == "keyboard":
        step.locator("> a").focus()
    elif way != "address":
        method = step.get_by_text("algebra")
        method.tap() if way == "touch" else method.click()
    expect(step).to_have_class(re.compile("cb-chosen"))
    assert anchors(page, ".cb-row.cb-lit") == ["F2", "1.1"]
    expect(page.locator("svg .cb-lit")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(".cb-lit")).to_have_count(0)


def test_each_sign_has_its_own_shape(site, page):
    page.goto(site.url("library/parity"))
    shapes = page.locator(".cb-glossary .cb-tally:not(.cb-awaiting)").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e, '::before').content)"
    )
    assert len(set(shapes)) == len(shapes) == 11


def test_the_states_of_a_review_differ_without_colour(site, page):
    page.goto(site.url("library/parity"))
    lines = page.locator(".cb-glossary .cb-review").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e).borderStyle)"
    )
    assert lines == ["solid", "dotted", "dashed"]


def test_no_line_starts_with_the_comma_after_a_formula(site, page):
    page.goto(site.url("items/thm-odd-square"))
    tops = page.locator(".cb-step p").first.evaluate("""(paragraph) => {
      paragraph.style.cssText = "width: 1px; overflow-wrap: normal";
      const formula = [...paragraph.querySelectorAll("math")].findLast((m) => m.checkVisibility());
      const stop = new Range();
      stop.selectNode(paragraph.lastChild);
      return [formula.getBoundingClientRect().bottom, stop.getBoundingClientRect().top];
    }""")
    assert tops[1] < tops[0]


def test_lean_code_is_copied_as_written(site, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(site.url("items/thm-odd-square"))
    page.locator(".cb-copy").nth(1).click()
    expect(page.locator(".cb-copy").nth(1)).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("/-- An odd square is odd. -/\ntheorem Parity.odd_sq (n : ℤ)")
    assert copied.endswith(":= by\n  sorry")


def test_previous_next_and_the_breadcrumb_follow_the_page(site, page):
    page.goto(site.url("items/alg-kernel"))
    page.locator("article a[rel=next]").click()
    expect(page).to_have_url(site.url(EXAMPLE))
    expect(page.locator("article a[rel=next]")).to_have_count(0)
    page.locator("article a[rel=prev]").click()
    page.get_by_label("Breadcrumb").get_by_text("Building a kernel").click()
    expect(page.locator("#alg-kernel .cb-title")).to_be_in_viewport()


def test_a_title_with_math_reads_plainly_in_the_tab_and_the_contents(site, page):
    page.goto(site.url("library/parity"))
    expect(page).to_have_title(re.compile("^Parity in ℤ"))
    assert not re.search(r"[$\\]", "".join(page.locator(".md-sidebar").all_text_contents()))


def test_a_long_page_lays_out_what_is_near_and_links_land_in_it(project, publish, page):
    page.goto(publish(write_long_page(project)).url("library/long") + "#n21")
    expect(page.locator("#n21 .cb-title")).to_be_in_viewport()
    marked = page.locator(".md-sidebar--secondary .md-nav__link--active")
    expect(marked).to_have_attribute("href", re.compile("#n21$"))
    is_laid_out = "(title) => title.checkVisibility({ contentVisibilityAuto: true })"
    assert not page.locator("#n10 .cb-title").evaluate(is_laid_out)
    page.locator("#n21 .cb-sign").click()
    expect(page.locator(".cb-card")).to_contain_text("Recomputed")
    page.emulate_media(media="print")
    assert page.locator("#n10 .cb-title").evaluate(is_laid_out)


def test_a_card_shows_the_working(project, publish, page):
    page.goto(publish(project.copy("shipped")).url("items/ex-mh-three-cycle"))
    claim = page.locator(".cb-claim", has_text=re.compile(r"^.\(0,1\)=2/3")).first
    claim.locator(".cb-sign").click()
    working = page.locator(".cb-card .cb-working")
    expect(working).to_contain_text("min")
    expect(working).to_contain_text("(1)=1/3")
    expect(working.get_by_role("link")).to_have_attribute(
        "href", re.compile("lem-acceptance-ratio")
    )


def test_signs_can_be_turned_off_but_for_false_claims(site, page):
    page.goto(site.url("items/ex-signs"))
    page.get_by_text("What the signs mean").click()
    expect(page.locator(".cb-glossary")).to_contain_text("False on purpose")
    page.get_by_label("Show signs").uncheck()
    page.reload()
    expect(page.locator(".cb-false > .cb-sign").first).to_be_visible()
    expect(page.locator(".cb-claim:not(.cb-false) > .cb-sign:visible")).to_have_count(0)


def test_a_link_in_a_card_has_a_card(site, page):
    page.goto(site.url(EXAMPLE))
    page.locator(".cb-by a:text('F1')").first.hover()
    page.locator(".cb-card .cb-ref").first.hover()
    expect(page.locator(".cb-card").nth(1)).to_contain_text("is accepted with")
    page.mouse.move(0, 0)
    expect(page.locator(".cb-card")).to_have_count(0)


def test_a_long_card_is_scrolled_and_entered_by_keyboard(project, publish, page):
    write_long_page(project).write("items/a.yml", "kind: remark\ntitle: A\nstatement: '[[n6]]'")
    page.goto(publish(project).url("items/a"))
    link, card = page.locator(".cb-statement a"), page.locator(".cb-card")
    link.focus()
    expect(card).to_be_visible()
    page.keyboard.press("PageDown")
    assert card.evaluate("(card) => card.scrollTop") > 100
    page.keyboard.press("ArrowRight")
    expect(card).to_be_focused()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    expect(card).to_be_hidden()


def test_copy_is_clear_of_the_code_and_sorry_is_explained(site, page):
    page.goto(site.url("items/thm-odd-square"))
    block = page.locator(".cb-code").nth(1)
    button, first = (block.locator(part).first.bounding_box() for part in (".cb-copy", "code span"))
    assert button["y"] + button["height"] <= first["y"]
    expect(page.get_by_text("only stands in for the proof")).to_be_visible()


def test_the_scheme_goes_on_following_the_system(site, page):
    for system, scheme in (("dark", "slate"), ("light", "default"), ("dark", "slate")):
        page.emulate_media(color_scheme=system)
        page.goto(site.url("library"))
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
