"""What the API's serializers are made of. They give shape; the services hold the rules."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from gameplugins.contract.values import exact, json_number
from league.errors import InvalidInput
from league.queries.seasons.visibility import visibility_warnings

ModelT = TypeVar("ModelT", bound=Model)


class PlainSerializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """Refuses a field that it doesn't know, which is usually a misspelt one that matters."""
        if isinstance(data, Mapping) and (unknown := [k for k in data if k not in self.fields]):
            message = _("There is no such field.")
            raise serializers.ValidationError({key: [message] for key in unknown[:10]})
        if type(data) is dict:  # JSON, and not a form
            data = {k: v for k, v in data.items() if v is not None or self._takes_null(k)}
        return super().to_internal_value(data)

    def _takes_null(self, name: str) -> bool:
        """Otherwise a null, as a script makes of an empty cell, is like leaving the field out."""
        return self.fields[name].allow_null or self.fields[name].required


@extend_schema_field({"type": "number"})
class Figure(serializers.Field[Any, Any, Any, Any]):
    """Exact inside, and a JSON number outside."""

    def to_representation(self, value: Any) -> int | float:
        return json_number(Fraction(value))

    def to_internal_value(self, data: Any) -> Fraction:
        try:
            return exact(data)
        except InvalidInput as invalid:
            raise serializers.ValidationError(str(invalid)) from None


@extend_schema_field({"type": "object", "additionalProperties": True})
class Document(serializers.DictField):
    """A JSON object whose fields a game or a format defines."""


class Reason(serializers.CharField):
    """Why someone got a penalty or a correction. It is blank for a visitor."""

    def to_representation(self, value: str) -> str:
        return value if value and self.context["view"].shows_reasons else ""


class VisibilityWarnings(serializers.ListField):
    """For whoever has just changed a tournament, a session or a season."""

    child = serializers.CharField()

    def __init__(self) -> None:
        super().__init__(read_only=True, help_text="After a write: what visitors will see.")

    def get_attribute(self, instance: Any) -> list[str]:
        is_read = self.context["request"].method in SAFE_METHODS
        return [] if is_read else visibility_warnings(instance)


class Ids(serializers.ListField):
    child = serializers.IntegerField()


def one_or_many(shape: type[PlainSerializer]) -> PolymorphicProxySerializer:
    """For the schema of a route that takes an object or a list of them."""
    name = shape.__name__.removesuffix("Serializer")
    return PolymorphicProxySerializer(f"{name}OrList", [shape, shape(many=True)], None, many=False)


def referred(among: QuerySet[ModelT], pk: int, field: str) -> ModelT:
    """The object that an id in a body names. Another club's is refused like an unknown one."""
    found = among.filter(pk=pk).first()
    if found is None:
        raise InvalidInput(_("There is nothing with the id %(id)s here.") % {"id": pk}, field)
    return found


class NamedSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
