import pytest


def test_the_sign_in_page_loads_whole_from_this_server_alone(server, page):
    responses = []
    page.on("response", lambda response: responses.append(response))

    page.goto(f"{server.url}/accounts/login/")

    assert page.locator("input[type=password]").is_visible()
    assert [r.url for r in responses if not (r.ok and r.url.startswith(server.url))] == []


@pytest.mark.slow
def test_a_traceback_from_a_server_fails_the_test(new_server, server_logs):
    new_server().spawn("serve", "--port", "no number", "--traceback").wait()

    with pytest.raises(pytest.fail.Exception, match="logged a traceback"):
        server_logs.check()
