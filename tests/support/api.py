"""Calls to the API as one account, through Django's test client."""

from django.test import Client

from league.queries.access import SYSTEM
from league.services.accounts import create_token


class Api:
    """Each verb checks the status, by default for success, and returns the JSON."""

    def __init__(self, user=None):
        headers = {"Authorization": f"Bearer {create_token(user, by=SYSTEM)[1]}"} if user else {}
        self.client = Client(headers=headers)

    def send(self, method, path, body=None, **headers):
        call = getattr(self.client, method)
        data = {} if method == "get" else {"data": body or {}, "content_type": "application/json"}
        return call(f"/api/v1/{path}", headers=headers, **data)

    def __getattr__(self, method):
        def call(path, body=None, *, status=None, **headers):
            response = self.send(method, path, body, **headers)
            expected = [status] if status else [200, 201, 204]
            assert response.status_code in expected, (response.status_code, response.content)
            return response.json() if response.content else None

        return call
