import pytest
from playwright.sync_api import expect

from tests.support.server import OWNER, PASSWORD, PHONE_HOST

pytestmark = pytest.mark.slow


def test_from_an_empty_site_to_a_roster_and_a_player_on_her_phone(new_server, new_page, phone):
    server = new_server().start()
    laptop = new_page(timezone_id="Europe/Amsterdam")
    laptop.goto(server.setup_link)
    laptop.get_by_label("Name of the club").fill("Double Six")
    laptop.get_by_label("Your name").fill("Wim Koster")
    laptop.get_by_label("Email address").fill(OWNER)
    laptop.get_by_label("Password").fill(PASSWORD)
    laptop.get_by_role("button", name="Create the club").click()

    laptop.get_by_role("link", name="Import a list").click()
    laptop.get_by_label("Or paste it here").fill("Wie;Waar\nAda Okafor;Delft\nMei Tan;Gouda")
    laptop.get_by_role("button", name="Preview").click()
    laptop.get_by_label("Column A").select_option("player")
    laptop.get_by_label("First row below the headings").fill("2")
    laptop.get_by_role("button", name="Update the preview").last.click()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_role("heading", name="3 players")).to_be_visible()

    laptop.get_by_role("link", name="Settings").click()
    expect(laptop.get_by_label("Time zone")).to_have_value("Europe/Amsterdam")
    laptop.get_by_role("link", name="Phones").click()
    laptop.get_by_role("button", name="Allow phones").click()
    expect(laptop.get_by_text(f"http://{PHONE_HOST}:{server.port}/")).to_be_visible()

    laptop.goto(f"{server.url}/clubs/double-six/players/")
    laptop.get_by_role("link", name="Edit Ada Okafor").click()
    laptop.get_by_role("button", name="Make an invitation link").click()
    link = laptop.get_by_label("Invitation link").input_value()
    assert link.startswith(f"http://{PHONE_HOST}:{server.port}/")

    phone.goto(link)
    phone.get_by_label("Email address").fill("ada@example.org")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Join the club").click()
    expect(phone.get_by_text("Welcome to Double Six.")).to_be_visible()
