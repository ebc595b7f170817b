import re
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from league.server.static_files import current_version

SCRIPT = "league/js/results/scoresheet.js"


def test_a_page_names_its_files_by_version_and_they_are_kept_for_good(client, db):
    page = client.get("/accounts/login/").text
    addresses = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)

    assert len(addresses) >= 3
    for address in addresses:
        assert current_version() in address
        assert "immutable" in client.get(address)["Cache-Control"]


def test_the_modules_that_a_script_imports_have_its_version(client):
    source = client.get(static(SCRIPT)).getvalue().decode()
    imported = [urljoin(static(SCRIPT), name) for name in re.findall(r'from "(.+)";', source)]

    assert imported
    assert all("immutable" in client.get(address)["Cache-Control"] for address in imported)


@pytest.mark.parametrize("address", [f"/static/{SCRIPT}", f"/static/0123456789/{SCRIPT}"])
def test_an_older_address_gives_todays_file_and_is_not_kept_for_good(client, address):
    response = client.get(address)

    assert response.getvalue() == client.get(static(SCRIPT)).getvalue()
    assert "immutable" not in response["Cache-Control"]


def test_a_missing_file_is_not_remembered(client, db):
    response = client.get(static("league/js/nothing.js"))

    assert response.status_code == 404
    assert "immutable" not in response.get("Cache-Control", "")


def test_the_version_follows_the_contents(settings, tmp_path):
    settings.PACKAGE_FOLDER = tmp_path
    script = tmp_path / "static/js/any.js"
    script.parent.mkdir(parents=True)
    versions = []
    for text in ("one", "two", "one"):
        script.write_text(text)
        versions.append(current_version.__wrapped__())

    assert versions[0] == versions[2] != versions[1]
