"""Answering the page that asks first."""


def effects_on(page):
    """What the page says would happen."""
    assert page.status_code == 200, "Nothing was asked."
    return list(page.context["effects"])


def agree(client, page, **how):
    """Presses its button."""
    assert effects_on(page)
    fields = {}
    for name, value in page.context["hidden"]:
        fields.setdefault(name, []).append(value)
    return client.post(page.wsgi_request.get_full_path(), fields, **how)
