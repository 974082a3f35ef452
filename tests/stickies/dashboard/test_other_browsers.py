"""A short run in Firefox and in WebKit, through WebDriver. CI requires Firefox, and WebKit runs where it is there."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.node import give_up

webdriver = pytest.importorskip("selenium.webdriver", reason="This needs Selenium, which the `dev` extra brings.")


@contextmanager
def firefox(env):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        give_up("This needs Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver, env=env)) as browser:
        yield browser


@contextmanager
def webkit(env):
    from selenium.webdriver.webkitgtk.service import Service

    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("This needs WebKitWebDriver and Xvfb on PATH.")
    argv = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(argv, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        service = Service(
            shutil.which("WebKitWebDriver"), env=env | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        )
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKit class causes it.
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_each_page_a_drag_a_live_update_a_new_card_and_the_shared_page(
    launch, server, sample, roadmap, run, home, monkeypatch
):
    from selenium.common.exceptions import StaleElementReferenceException
    from selenium.webdriver.support.wait import WebDriverWait

    monkeypatch.setenv("SE_OFFLINE", "true")
    (sample / ".planning/REQUIREMENTS.md").write_text("- [ ] **TIDE-99**: Show the moon\n")
    run("add", "Buy rope", "-p", sample)
    run("board", "--html", "--project", sample, "-o", sample / "board.html")
    with launch(os.environ | {"HOME": str(home)}) as browser:

        def seen(selector, text=""):
            def find(_):
                found = browser.find_elements("css selector", selector)
                return next((each for each in found if each.is_displayed() and text in each.text), None)

            return WebDriverWait(browser, 30, 0.1, [StaleElementReferenceException]).until(find, f"{selector} {text}")

        browser.set_window_size(1280, 900)
        browser.get(server.link(sample))
        drag = webdriver.ActionChains(browser, duration=50).click_and_hold(seen("#card-8")).move_by_offset(20, 0)
        drag.move_to_element(seen("#column-doing")).release().perform()
        seen("#column-doing #card-8")
        roadmap.write_text(roadmap.read_text().replace("Harbour", "Marina"))
        seen("h1", "Marina")
        seen("#add-todo").click()
        browser.switch_to.active_element.send_keys("Tide alarms", webdriver.Keys.ENTER)
        seen("#column-todo .card", "Tide alarms")
        for path, selector, text in (
            ("/board?phase=6&", ".drawer", "Download progress"),
            ("/graph?", ".sheet[style] [data-key='6']", ""),
            ("/inbox?", "#kind-check", "Sync engine"),
            ("/requirements?", "#state-unmapped", "Show the moon"),
            ("/?", ".sticky", "Buy rope"),
            ("/command?", ".projects", "Marina"),
        ):
            browser.get(f"{server.url}{path}project={sample}")
            seen(selector, text)
        browser.get((sample / "board.html").as_uri())
        # WebDriver cannot aim at a part of an SVG by itself.
        aim = "arguments[0].scrollIntoView({block: 'center'}); return arguments[0].getBoundingClientRect().toJSON()"
        box, pointer = browser.execute_script(aim, seen(".graph [data-key='8']")), webdriver.ActionChains(browser)
        pointer.w3c_actions.pointer_action.move_to_location(box["x"] + 20, box["y"] + 20).click()
        pointer.perform()
        seen(".drawer", "Forecast cache")
