"""Tests with many cases, of which `make test` runs a few and `make test-slow` the others."""

import pytest


def sweep(cases, *, quick=None):
    """Cases for `parametrize`. The first stays in `make test`, or those that `quick` picks."""
    params = []
    for index, values in enumerate(map(_values, cases)):
        stays = quick(*values) if quick else index == 0
        params.append(pytest.param(*values, marks=() if stays else pytest.mark.slow))
    assert any(not each.marks for each in params), "A sweep keeps at least one quick case."
    return params


def seeds(count, *, quick=5):
    return sweep(range(count), quick=lambda seed: seed < quick)


def _values(case):
    return case if isinstance(case, tuple) else (case,)
