"""What points at a player or an entry, found from the models so that no table is missed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import ForeignObjectRel, Model, QuerySet, UniqueConstraint


@dataclass(frozen=True)
class Relation:
    model: type[Model]
    field: str

    def __str__(self) -> str:
        return f"{self.model.__name__}.{self.field}"

    def rows(self, target: Model) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.field: target})

    def clashes(self, keep: Model, other: Model) -> QuerySet[Any]:
        """The other's rows that can't go to `keep`, who has one in the same place."""
        found = []
        for rest in self._unique_with():
            taken = {row[1:] for row in self.rows(keep).values_list("pk", *rest)}
            found += [x[0] for x in self.rows(other).values_list("pk", *rest) if x[1:] in taken]
        return self.rows(other).filter(pk__in=found)

    def _unique_with(self) -> Iterator[list[str]]:
        meta = self.model._meta
        for rule in meta.constraints:
            always = isinstance(rule, UniqueConstraint) and rule.condition is None
            if always and self.field in (fields := getattr(rule, "fields", ())):
                yield [name for name in fields if name != self.field]
        if getattr(meta.get_field(self.field), "unique", False):
            yield []


def relations_to(model: type[Model]) -> list[Relation]:
    """Also those with no name on this side, and the tables behind many-to-many fields."""
    return [
        Relation(each.related_model, each.field.name)
        for each in model._meta.get_fields(include_hidden=True)
        if isinstance(each, ForeignObjectRel) and not each.many_to_many
    ]
