"""Requests as each role. Each is rolled back, once it is known what it changed."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.db import connection
from django.http import SimpleCookie
from django.test import Client

from league.models import Membership, Role, User
from league.queries.access import SYSTEM
from league.services.clubs import create_club
from tests.access.table import ROLES, Blanks
from tests.support.factories import PASSWORD
from tests.support.whole_club import rolled_back

FORM, JSON = "application/x-www-form-urlencoded", "application/json"
_ASKS_FIRST = re.compile(rb'name="agreed" value="(\w+)"')
_WRITE = re.compile(r'(?:INTO|UPDATE|DELETE FROM) "?(league_\w+)')


@dataclass
class Answer:
    status: int
    headers: Mapping
    content: bytes
    notices: list  # the messages for the next page
    changed: set  # the tables that it left different
    stored: str  # what it left in them
    error: str

    def __str__(self):
        said = re.findall(r'class="errorlist.*?</ul>|"detail":".*?",', self.text)[:2]
        about = [self.headers.get("Location"), self.error, *said, *self.notices, *self.changed]
        return " ".join(str(each)[:300] for each in [self.status, *about] if each)

    @cached_property
    def text(self):
        """All that the caller can read, inside a workbook or an archive too."""
        parts = [self.content]
        if parts[0].startswith(b"PK"):
            with zipfile.ZipFile(BytesIO(parts[0])) as archive:
                parts = [archive.read(name) for name in archive.namelist()]
        beside = [*self.headers.values(), *map(str, self.notices)]
        return b"\n".join(parts).decode(errors="replace") + " ".join(beside)

    @property
    def is_refused(self):
        to_sign_in = self.headers.get("Location", "").startswith(
            ("/accounts/login/?", "/admin/login/?")
        )
        complains = any(each.level >= messages.ERROR for each in self.notices)
        complains = complains or b'class="errorlist nonfield"' in self.content  # in the admin
        return self.status >= 400 or to_sign_in or complains


class Visitors:
    def __init__(self, club):
        self.club, self.blanks = club, Blanks(club)
        self.users = {role: getattr(club, role) for role in ROLES[3:]} | {
            role: User.objects.create_user(f"{role}@example.org", PASSWORD, name=role)
            for role in ("stranger", "rival")
        }
        rivals = create_club("The Rivals", by=SYSTEM)
        Membership.objects.create(club=rivals, user=self.users["rival"], role=Role.OWNER)
        self._client = Client(raise_request_exception=False)
        self._logins = {role: _login(user) for role, user in self.users.items()}

    def follow(self, line, role):
        return self.send(role, line.method, *map(self.blanks.fill, (line.path, line.body)))

    def send(self, role, method, path, body=""):
        login = {settings.SESSION_COOKIE_NAME: self._logins[role]} if role in self._logins else {}
        self._client.cookies = SimpleCookie(login)
        kind = JSON if path.startswith("/api/") else FORM
        written = set()

        def note_writes(execute, sql, *rest):
            written.update(_WRITE.findall(sql))
            return execute(sql, *rest)

        with rolled_back():
            with connection.execute_wrapper(note_writes):
                response = self._client.generic(method, path, body, kind)
                if agreed := _ASKS_FIRST.search(response.content):
                    response = self._client.generic(
                        method, path, f"{body}&agreed={agreed[1].decode()}", kind
                    )
            # After a fault, PostgreSQL answers nothing more in this transaction.
            after = _contents(written) if response.status_code < 500 else {}
        changed = {table for table, rows in _contents(after).items() if rows != after[table]}
        if written:
            cache.clear()  # it holds standings by a version that will now come round again
        storage = getattr(response.wsgi_request, "_messages", None)
        return Answer(
            response.status_code,
            response.headers,
            response.content,
            notices=[] if storage is None else storage._queued_messages,
            changed=changed,
            stored=repr(after),
            error=repr(response.exc_info[1]) if response.exc_info else "",
        )


def _login(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def _contents(tables):
    found = {}
    for table in tables:
        with connection.cursor() as cursor:
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            found[table] = cursor.fetchall()
    return found
