from django.test import Client
from django.views.defaults import permission_denied, server_error


def test_a_missing_page_offers_to_sign_in(client, db):
    page = client.get("/clubs/nowhere/")

    assert page.status_code == 404
    assert "members only" in page.text


def test_a_stale_form_says_that_nothing_was_saved(db):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")

    assert page.status_code == 403
    assert "Nothing was saved" in page.text


def test_an_unknown_address_is_explained(client):
    page = client.get("/", headers={"host": "unknown.invalid"})

    assert page.status_code == 400
    assert "served at that address" in page.text


def test_the_page_for_a_fault_needs_no_database(rf):
    assert b"Something went wrong" in server_error(rf.get("/")).content


def test_a_refusal_has_our_own_page(rf):
    assert b"not open to you" in permission_denied(rf.get("/"), Exception()).content
