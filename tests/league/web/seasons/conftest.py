import pytest
from django.urls import reverse


@pytest.fixture
def visit(client, organiser):
    client.force_login(organiser)

    def visit(name, /, *arguments, query="", **posted):
        url = reverse(name, args=arguments) + query
        response = client.post(url, posted, follow=True) if posted else client.get(url)
        assert response.status_code == 200
        return response

    return visit
