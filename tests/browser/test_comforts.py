"""What clubnight.js adds to every page."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import sign_in_as_owner
from tests.support.site import CLUB

pytestmark = pytest.mark.slow


def test_a_copy_button_gets_its_label_back_after_a_double_tap(site, page):
    page.clock.install()
    page.goto(f"{site.server.url}/{CLUB}sessions/")
    sign_in_as_owner(page)
    page.get_by_text("in your calendar").first.click()
    button = page.locator("[data-copy]")

    button.dblclick()
    expect(button).to_have_text("Copied")
    page.clock.run_for(3000)

    assert button.text_content() == "Copy"
