def test_the_sign_in_page_loads_whole_from_this_server_alone(server, page):
    responses = []
    page.on("response", lambda response: responses.append(response))

    page.goto(f"{server.url}/accounts/login/")

    assert page.locator("input[type=password]").is_visible()
    assert [r.url for r in responses if not (r.ok and r.url.startswith(server.url))] == []
