"""A club's own data as one zip file, for its owner. docs/reference/files.md has the format."""

import json
import zipfile
from collections.abc import Iterable
from importlib.metadata import version
from io import BytesIO

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from league.models import Club, Role
from league.queries.access import Actor
from league.queries.club_export import CLUB_PATHS, Row, rows_of
from league.services.audit import audit
from league.services.backups.writing import one_moment
from league.services.permissions import require_role

FORMAT = 1

_encoder = DjangoJSONEncoder(ensure_ascii=False)


def export_club(club: Club, *, by: Actor) -> bytes:
    """As it stood at one moment, without holding up play. The log says who took it."""
    require_role(by, club.pk, Role.OWNER)
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, one_moment():
        counts = {table: _write(archive, table, rows_of(club, table)) for table in CLUB_PATHS}
        manifest = {
            "format": FORMAT,
            "clubnight": version("clubnight"),
            "written_at": _encoder.default(timezone.now()),
            "club": club.slug,
            "tables": counts,
        }
        archive.writestr("manifest.json", json.dumps(manifest, indent=1))
    audit(by, "club.exported", club)
    return file.getvalue()


def _write(archive: zipfile.ZipFile, table: str, rows: Iterable[Row]) -> int:
    """A JSON list with a row on each line, which is never in memory as a whole."""
    count = 0
    with archive.open(f"{table}.json", "w", force_zip64=True) as file:
        file.write(b"[")
        for count, row in enumerate(rows, start=1):
            file.write((",\n" if count > 1 else "\n").encode() + _encoder.encode(row).encode())
        file.write(b"\n]\n")
    return count
