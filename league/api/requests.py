"""JSON within limits, and with no text that a database can't store."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

MAX_BYTES = 2 * 2**20
MAX_DEPTH = 16
MAX_LIST_LENGTH = 10_000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_BYTES + 1)
        if len(body) > MAX_BYTES:
            raise ParseError(_("The body is larger than %(n)s MB.") % {"n": MAX_BYTES // 2**20})
        try:
            data = json.loads(body)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(_("This is not valid JSON: %(why)s") % {"why": error}) from None
        _check(data, depth=1)
        return data


def _check(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        if len(value) > MAX_LIST_LENGTH:
            raise ParseError(_("A list holds at most %(n)s items.") % {"n": MAX_LIST_LENGTH})
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise ParseError(_("Text can't hold a null character or half of a surrogate pair."))
    elif isinstance(value, int | float) and not (abs(value) < 2**63 and math.isfinite(value)):
        raise ParseError(_("A number is too large."))


def _too_deep() -> ParseError:
    return ParseError(_("JSON may be nested at most %(n)s levels deep.") % {"n": MAX_DEPTH})
