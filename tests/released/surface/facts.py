"""What is known of one subject, such as a route or a command, and which changes break it."""

from dataclasses import dataclass, field
from typing import NamedTuple

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
RULES = ("pattern", "format", "multipleOf", "uniqueItems")


@dataclass
class Facts:
    offers: list[str] = field(default_factory=list)  # none may go
    requires: list[str] = field(default_factory=list)  # none may come
    may_be_null: list[str] = field(default_factory=list)  # in a reply; no known field may join
    defaults: dict[str, object] = field(default_factory=dict)  # none may change
    limits: dict[str, dict] = field(default_factory=dict)  # for each input; none may narrow

    def __post_init__(self):
        self.offers = sorted(set(self.offers))
        self.requires = sorted(set(self.requires))
        self.may_be_null = sorted(set(self.may_be_null))


class Correction(NamedTuple):
    """A released default that gave wrong results, and the one that has replaced it."""

    subject: str
    setting: str
    now: object
    reason: str


def breaks(released, today, corrections=()):
    """Says in words how `today` would fail a program that was written against `released`."""
    for name, was in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        now = today[name]
        corrected = {each.setting: each.now for each in corrections if each.subject == name}
        found = [
            *(f"lost {fact}" for fact in was["offers"] if fact not in now["offers"]),
            *_new_demands(was, now),
            *_new_nulls(was, now),
            *_changed_defaults(was.get("defaults", {}), now["defaults"], corrected),
            *_narrower_limits(was.get("limits", {}), now["limits"]),
        ]
        yield from (f"{name} {each}" for each in found)


def stale(corrections, releases, today):
    """Says which corrections no longer describe a difference between a release and today."""
    for subject, setting, now, reason in corrections:
        released = [each.get(subject, {}).get("defaults", {}) for each in releases]
        current = today.get(subject, {}).get("defaults", {})
        if not reason.strip():
            yield f"{subject} {setting}: the correction gives no reason"
        elif all(defaults.get(setting, now) == now for defaults in released):
            yield f"{subject} {setting}: no release had a default other than {now!r}"
        elif setting not in current or current[setting] != now:
            yield f"{subject} {setting}: today's default is not {now!r}"


def _had(was, path):
    return any(fact.startswith(f"{path} ") for fact in was["offers"])


def _new_demands(was, now):
    for needed in now["requires"]:
        # A field inside an object that is itself new can't trouble an older caller.
        holder = needed.rpartition(".")[0]
        if needed not in was["requires"] and (not holder or _had(was, holder)):
            yield f"now requires {needed}"


def _new_nulls(was, now):
    # The first snapshot of 0.1.0 says nothing of nulls. The second does.
    for path in now["may_be_null"] if "may_be_null" in was else ():
        if path not in was["may_be_null"] and _had(was, path):
            yield f"may now give null for {path}"


def _changed_defaults(was, now, corrected):
    for setting, default in was.items():
        if setting not in now:
            yield f"lost the default of {setting}"
        elif now[setting] not in (default, corrected.get(setting, default)):
            yield f"changed the default of {setting} from {default!r} to {now[setting]!r}"


def _narrower_limits(was, now):
    for path, before in was.items():
        for kind, limit in now.get(path, {}).items():
            if kind not in before:
                yield f"now limits {path} by {kind} {limit}"
            elif _is_narrower(kind, before[kind], limit):
                yield f"narrowed the {kind} of {path} from {before[kind]} to {limit}"


def _is_narrower(kind, before, now):
    if kind in LOWER_BOUNDS:
        return now > before
    return now < before if kind in UPPER_BOUNDS else now != before
