"""Many new rows, made ready without the write lock, and then inserted in a few statements.

`bulk_create` converts each value while it holds the lock, which takes ten times as long as the
database does. It also needs a row's id before another row can point to it. Here a row has a
provisional id at once, which is negative, and foreign keys may hold either kind.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import IntegerField, Model

ROWS_A_STATEMENT = 500
M = TypeVar("M", bound=Model)


class NewRows:
    def __init__(self) -> None:
        self._tables: dict[type[Model], _Table] = {}

    def add(self, model: type[Model], **values: object) -> int:
        """Returns the provisional id. Name a foreign key by its column, as in `match_id`.

        A value that needs real ids, such as JSON that lists them, is given as a function.
        """
        return self._table(model).add(values)

    def keep(self, instance: M) -> M:
        """The same for an instance, as it is now. Saving gives it its real ids."""
        table = self._table(type(instance))
        instance.pk = table.add({name: vars(instance)[name] for name in table.blank})
        table.instances.append(instance)
        return instance

    def next_id(self, model: type[Model]) -> int:
        """The one that the model's next row will get."""
        return ~self._table(model).count

    def prepare(self) -> None:
        """Does all that can be done ahead of the transaction. Add nothing afterwards."""
        for table in self._tables.values():
            table.prepare()

    def save(self, *models: type[Model]) -> None:
        """Each model once, and after those that it points to."""
        for model in models:
            if table := self._tables.get(model):
                self._follow_keys(table)
                table.insert()

    def save_or_update(self, model: type[Model], *, unique: Sequence[str], field: str) -> None:
        """A stored row with the same `unique` columns gets the `field`. No ids are learnt."""
        if table := self._tables.get(model):
            self._follow_keys(table)
            clash = ", ".join(unique)
            table.insert(f"ON CONFLICT ({clash}) DO UPDATE SET {field} = EXCLUDED.{field}")

    def id_of(self, model: type[Model], pk: int) -> int:
        """The real id, once the model is saved."""
        return pk if pk > 0 else self._tables[model].ids[~pk]

    def _table(self, model: type[Model]) -> "_Table":
        if model not in self._tables:
            self._tables[model] = _Table(model)
        return self._tables[model]

    def _follow_keys(self, table: "_Table") -> None:
        table.prepare()
        for index, field in enumerate(table.fields):
            if target := self._tables.get(field.related_model):
                ids, keys = target.ids, table.cells[index :: table.width]
                keys = [ids[~key] if key and key < 0 else key for key in keys]
                table.cells[index :: table.width] = keys
                for instance in table.instances:
                    vars(instance)[field.attname] = keys[~instance.pk]


class _Table:
    """One model's rows, end to end in one list, which is how a statement takes them."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.connection = connections[DEFAULT_DB_ALIAS]
        self.fields: list[Any] = [x for x in model._meta.concrete_fields if not x.primary_key]
        self.width = len(self.fields)
        self.example = model()
        self.blank = {x.attname: getattr(self.example, x.attname) for x in self.fields}
        self.cells: list[Any] = []
        self.instances: list[Model] = []
        self.ids: list[int] = []
        self.late: list[int] | None = None  # the columns of functions, known once it is prepared

    def add(self, values: dict[str, object]) -> int:
        row = self.blank | values
        if len(row) != self.width:
            raise TypeError(f"{self.model.__name__} has no {row.keys() - self.blank.keys()}.")
        self.cells += row.values()
        return -(len(self.cells) // self.width)

    def prepare(self) -> None:
        if self.late is not None or not self.cells:
            return
        self.late = []
        for index, field in enumerate(self.fields):
            if callable(self.cells[index]):
                self.late.append(index)
            elif getattr(field, "auto_now_add", False):
                self._convert(index, [field.pre_save(self.example, True)] * self.count)
            elif not field.is_relation and not isinstance(field, IntegerField):
                self._convert(index, self.cells[index :: self.width])

    @property
    def count(self) -> int:
        return len(self.cells) // self.width

    def _convert(self, index: int, values: list[Any]) -> None:
        """Most rows share their values, so each object is converted once."""
        for_database = self.fields[index].get_db_prep_save
        distinct = {id(value): value for value in values}
        ready = {key: for_database(value, self.connection) for key, value in distinct.items()}
        self.cells[index :: self.width] = [ready[id(value)] for value in values]

    def insert(self, on_conflict: str = "") -> None:
        for index in self.late or ():
            self._convert(index, [value() for value in self.cells[index :: self.width]])
        quote = self.connection.ops.quote_name
        columns = ", ".join(quote(field.column) for field in self.fields)
        start = f"INSERT INTO {quote(self.model._meta.db_table)} ({columns}) VALUES "
        marks = f"({','.join(['%s'] * self.width)})"
        size = ROWS_A_STATEMENT * self.width
        with self.connection.cursor() as cursor:
            for first in range(0, len(self.cells), size):
                cells = self.cells[first : first + size]
                count = len(cells) // self.width
                statement = start + ",".join([marks] * count)
                if on_conflict:
                    cursor.execute(f"{statement} {on_conflict}", cells)
                elif self.connection.vendor == "sqlite":
                    # It numbers them in a row. Fetching each would queue for the GIL each time.
                    cursor.execute(statement, cells)
                    self.ids += range(cursor.lastrowid - count + 1, cursor.lastrowid + 1)
                else:
                    cursor.execute(f"{statement} RETURNING id", cells)
                    self.ids += [pk for (pk,) in cursor.fetchall()]
        for instance in self.instances:
            instance.pk = self.ids[~instance.pk]
            instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
