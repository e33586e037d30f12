"""The main ways of reading, in Firefox and WebKit. Playwright drives only its own builds of
those, so the installed ones are driven through WebDriver."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from browser.conftest import program, write_long_page
from browser.typography import RULES, script, write_formulas


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """It has no headless mode, and so gets a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script
        self.until = WebDriverWait(driver, 30, 0.1, [StaleElementReferenceException]).until

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_async_script("document.fonts.ready.then(() => arguments[0]())")

    def find(self, selector):
        return self.until(lambda driver: driver.find_element("css selector", selector))

    def shows(self, selector, words):
        return self.until(lambda _: words in self.find(selector).text)

    def centred(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        return element


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Tab(driver)


def test_each_rule_of_typesetting_holds(project, publish, tab):
    tab.open(publish(write_formulas(project)).url("items/formulas"))
    assert [rule for rule in RULES if not tab.run(script(rule))] == []


@pytest.mark.parametrize(
    ("trigger", "shown"), [(".cb-fact .cb-ref", "is accepted with"), (".cb-step .cb-sign", "holds")]
)
def test_pointing_shows_a_card(site, tab, trigger, shown):
    tab.open(site.url("items/ex-uneven-proposal"))
    ActionChains(tab.driver).move_to_element(tab.centred(trigger)).perform()
    assert tab.shows(".cb-card", shown)


def test_search_leads_to_an_item(site, tab):
    tab.open(site.url("library"))
    tab.find(".cb-search input").send_keys("uneven")
    tab.find(".cb-result")
    tab.find(".cb-search input").send_keys(Keys.ENTER)
    assert tab.until(lambda driver: driver.current_url == site.url("items/ex-uneven-proposal"))


def test_the_explorer_draws_and_previews(site, tab):
    tab.open(site.url("graph") + "?page=kernels")
    tab.find("[data-id=lem-acceptance]").click()
    assert tab.shows(".cb-explorer__panel", "is accepted with")


def test_a_count_leads_to_its_list(site, tab):
    tab.open(site.url("report"))
    tab.centred("tr.cb-confirmed a").click()
    assert tab.shows("cb-listing", "Claims: recomputed")


def test_a_reload_keeps_the_place_and_the_folds(project, publish, tab):
    tab.open(publish(write_long_page(project)).url("library/long"))
    tab.centred("#n19 summary").click()
    top = "return document.querySelector('#n19 details[open]')?.getBoundingClientRect().top ?? -99"
    before = tab.run(top)
    assert before > 0
    tab.driver.refresh()
    assert tab.until(lambda _: abs(tab.run(top) - before) < 3)
