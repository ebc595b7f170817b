"""Tests with many cases, of which `make test` runs a few and `make test-slow` the others."""

import pytest


def sweep(cases, *, quick):
    """Cases for `parametrize`. `quick` says of each whether it stays in `make test`."""
    params = [
        pytest.param(*_values(case), marks=() if quick(*_values(case)) else pytest.mark.slow)
        for case in cases
    ]
    assert any(not each.marks for each in params), "A sweep keeps at least one quick case."
    return params


def seeds(count, *, quick=5):
    return sweep(range(count), quick=lambda seed: seed < quick)


def _values(case):
    return case if isinstance(case, tuple) else (case,)
