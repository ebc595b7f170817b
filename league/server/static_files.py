"""Static files, at addresses that change with them, so that a page never runs older scripts.

The version is a folder in the address, which a module's relative imports keep.
"""

import hashlib
import re
from functools import cache

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from whitenoise.middleware import WhiteNoiseMiddleware

VERSIONED = re.compile(r"/static/(?P<version>[0-9a-f]{10})/(?P<name>league/.+)")
FOR_GOOD = "max-age=31536000, public, immutable"


@cache
def current_version() -> str:
    """From the contents, so that it is the same in every process."""
    digest = hashlib.sha256()
    for path in sorted((settings.PACKAGE_FOLDER / "static").rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # While debugging, files change under a running server.
        if name and name.startswith("league/") and not settings.DEBUG:
            name = f"{current_version()}/{name}"
        return super().url(name)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, which also answers under any version, for pages from before an upgrade."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if versioned := VERSIONED.fullmatch(request.path_info):
            request.path_info = f"{self.static_prefix}{versioned['name']}"
        response: HttpResponseBase = super().__call__(request)
        if versioned and response.status_code < 400:
            # Another version may be a newer one, while several processes are being upgraded.
            is_current = versioned["version"] == current_version()
            response["Cache-Control"] = FOR_GOOD if is_current else "no-cache"
        return response

    @staticmethod
    def serve(static_file: object, request: HttpRequest) -> HttpResponseBase:
        # GZipMiddleware makes an ETag weak, and WhiteNoise compares them letter by letter.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        if response.status_code == HttpResponseNotModified.status_code:
            # WhiteNoise streams even an empty reply, and compressing that would give it a body.
            response = HttpResponseNotModified(headers=dict(response.items()))
        return response
