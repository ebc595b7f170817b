import json
from collections.abc import Mapping
from typing import IO, Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from league import files
from league.api.base import ClubEndpoint, SubjectEndpoint, TournamentEndpoint
from league.api.fields import Document, PlainSerializer
from league.api.requests import JsonParser
from league.files.headings import chosen_column
from league.files.limits import enough_of
from league.models import Job
from league.services import imports

_ROLES = ", ".join(files.ColumnRole)


class CsvParser(BaseParser):
    """The body is the file."""

    media_type = "text/csv"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return {"file": SimpleUploadedFile("body", enough_of(stream))}


class PlainTextParser(CsvParser):
    media_type = "text/plain"


class TextByKey(serializers.DictField):
    """A JSON object, which a form or a query sends as text."""

    child = serializers.CharField(allow_blank=True)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            try:
                data = json.loads(data)
            except (ValueError, RecursionError):
                self.fail("not_a_dict", input_type="str")
        return super().to_internal_value(data)


class ImportSerializer(PlainSerializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Instead of a file."
    )
    dry_run = serializers.BooleanField(default=False, help_text="Answer, and write nothing.")
    columns = serializers.CharField(
        required=False,
        help_text=f"The columns to read, such as `B=player,D=email`. Roles: {_ROLES}.",
    )
    first_row = serializers.IntegerField(
        required=False, min_value=1, help_text="The first row below the headings."
    )
    date_order = serializers.ChoiceField(["dmy", "mdy"], required=False)
    decimal_mark = serializers.ChoiceField([".", ","], required=False)
    sheet = serializers.CharField(required=False)
    first_date = serializers.DateField(
        required=False, help_text="The date of “Week 1”, or the first of dates with no year."
    )
    zero = serializers.ChoiceField(
        ["absent", "score"], required=False, help_text="What a 0 for an evening means."
    )
    skip_rows = serializers.CharField(required=False, help_text="Rows to leave out, such as `3,7`.")
    keep_rows = serializers.CharField(required=False, help_text="Rows to read after all.")
    cells = TextByKey(required=False, help_text='Cells to retype, such as `{"B3": "Ada"}`.')
    answers = TextByKey(required=False, help_text="An option for each question, by its `key`.")
    names = TextByKey(required=False, help_text="For a name in the file, the member who is meant.")

    def validate_columns(self, text: str) -> dict[int, files.ColumnRole]:
        columns: dict[int, files.ColumnRole] = {}
        for choice in text.split(","):
            found = chosen_column(choice.strip())
            if found is None:
                message = _("Write it like B=player. The roles are: %(roles)s")
                raise serializers.ValidationError(message % {"roles": _ROLES})
            columns.update([found])
        return columns

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": _("Send either a file or its text.")})
        attrs["rows"] = files.ticked_rows(
            keep=[attrs.pop("keep_rows", "")], skip=[attrs.pop("skip_rows", "")]
        )
        return attrs


class FixturesImportSerializer(ImportSerializer):
    games = serializers.FileField(required=False, help_text="Line-ups, and each game's winner.")
    games_text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Instead of that second file."
    )


class ImportReportSerializer(PlainSerializer):
    dry_run = serializers.BooleanField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Roles by letter.")
    players = serializers.ListField(child=Document(), required=False, help_text="As read.")
    entries = serializers.ListField(child=Document(), required=False, help_text="As read.")
    tables = serializers.ListField(child=Document(), required=False, help_text="As read.")
    fixtures = serializers.ListField(child=Document(), required=False, help_text="As read.")
    plays = serializers.ListField(child=Document(), required=False, help_text="As read.")
    warnings = serializers.ListField(child=serializers.CharField())
    questions = serializers.ListField(child=Document(), help_text="Each was answered or assumed.")
    near_names = serializers.ListField(child=Document(), help_text="New, but like a member's.")
    created = serializers.DictField(child=serializers.IntegerField())
    unchanged = serializers.IntegerField(help_text="How many were there already.")
    updated = serializers.IntegerField(required=False, help_text="Entries that it changed, if any.")


class ImportEndpoint(SubjectEndpoint[Any]):
    """Fields may also go in the query."""

    parser_classes = (MultiPartParser, JsonParser, CsvParser, PlainTextParser)
    serializer_class: type[ImportSerializer] = ImportSerializer
    thinks = True
    kind: Job.Kind

    @extend_schema(
        parameters=[OpenApiParameter("dry_run", bool)], responses={200: ImportReportSerializer}
    )
    def post(self, request: Request, **named: Any) -> Response:
        """All or nothing, and a second run adds nothing."""
        given = self._given()
        source = given.pop("text") if "text" in given else given.pop("file")
        choices = {
            name: given.pop(name, None)
            for name in files.Choices.__dataclass_fields__
            if name in given
        }
        games = given.pop("games", given.pop("games_text", None))
        importer = imports.IMPORTERS[self.kind]
        parsed = importer.read(self.subject, source, files.Choices(**choices), games, **given)
        report = importer.run(self.subject, parsed, by=self.user, **given)
        columns = {
            each.letter: each.role
            for each in (parsed.outline.columns if parsed.outline else ())
            if each.role
        }
        more = {"dry_run": given["dry_run"], "columns": columns}
        return self.reply(imports.as_json(parsed, report) | more, ImportReportSerializer)

    def writes(self) -> bool:
        return not self._given()["dry_run"]

    def _given(self) -> dict[str, Any]:
        data = self.request.data
        if isinstance(data, Mapping):
            data = dict(data.items()) | self.request.query_params.dict()
        serializer = self.serializer_class(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class ImportPlayers(ImportEndpoint, ClubEndpoint):
    kind = Job.Kind.PLAYERS


class ImportEntries(ImportEndpoint, TournamentEndpoint):
    kind = Job.Kind.ENTRIES


class ImportResults(ImportEndpoint, TournamentEndpoint):
    kind = Job.Kind.RESULTS


class ImportFixtures(ImportEndpoint, TournamentEndpoint):
    serializer_class = FixturesImportSerializer
    kind = Job.Kind.FIXTURES


class ImportPlays(ImportEndpoint, ClubEndpoint):
    kind = Job.Kind.PLAYS


urlpatterns = [
    path("clubs/<slug:slug>/plays/import/", ImportPlays.as_view()),
    path("tournaments/<int:pk>/fixtures/import/", ImportFixtures.as_view()),
    path("clubs/<slug:slug>/players/import/", ImportPlayers.as_view()),
    path("tournaments/<int:pk>/entries/import/", ImportEntries.as_view()),
    path("tournaments/<int:pk>/results/import/", ImportResults.as_view()),
]
