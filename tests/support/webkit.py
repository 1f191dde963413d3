"""A phone with WebKit, the engine of every browser on an iPhone. See `make webkit`."""

from pathlib import Path

from support.phones import TEST_CLOCK, Phone


class WebKitPhone(Phone):
    def __init__(self, address):
        from selenium import webdriver

        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver")
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.set_window_size(375, 720)
        self.driver.get(address)
        self._set_up()

    def _set_up(self):
        self.wait_to_open()
        noting = 'addEventListener("error", event => troubles.add(event.message));'
        self.driver.execute_script(TEST_CLOCK + noting + "turn = {}; change();")

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def tap_at(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def press(self, keys):
        from selenium.webdriver import ActionChains, Keys

        for key in keys.split():
            name = key.upper().replace("ARROW", "ARROW_")
            ActionChains(self.driver).send_keys(getattr(Keys, name)).perform()

    def reload(self):
        self.driver.refresh()
        self._set_up()
