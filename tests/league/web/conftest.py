import inspect

import pytest
from django.db import connection


@pytest.fixture(autouse=True)
def _template_tags_run_no_queries():
    """On any page of any test here, not even through a relation that the view didn't fetch."""

    def check(execute, sql, *rest):
        frame = inspect.currentframe()
        while frame := frame.f_back:
            if frame.f_globals.get("__name__", "").startswith("league.templatetags."):
                pytest.fail(f"The template tag {frame.f_code.co_name} ran a query: {sql}")
        return execute(sql, *rest)

    with connection.execute_wrapper(check):
        yield
