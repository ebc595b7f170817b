"""The `code` of each refusal and warning.

Many take a rare state to provoke, so the source is read for every string that reaches a parameter
named `code`, directly or through a constant. The common ones are also provoked through the API.
"""

import ast
from collections import defaultdict

from tests.released.surface.facts import Facts
from tests.released.surface.source import syntax_nodes
from tests.support.site import CLUB

CODE_NAMES = ("code", "default_code")


def error_codes():
    nodes = syntax_nodes("league")
    values, positions = _values_by_name(nodes), _code_positions(nodes)
    given = [value for name in CODE_NAMES for value in values[name]]
    for node in nodes:
        if isinstance(node, ast.Call):
            given += [each.value for each in node.keywords if each.arg in CODE_NAMES]
            given += [x for at, x in enumerate(node.args) if at in positions[_name(node.func)]]
    return {
        "error codes": Facts([code for each in given for code in _strings(each, values) if code])
    }


def refusals(club):
    played, friendly = f"matches/{club.played['id']}/", f"matches/{club.friendly['id']}/"
    replies = {
        "no token": club.send("GET", "me/", token=""),
        "a wrong token": club.send("GET", "me/", token="wrong"),
        "no such route": club.send("GET", "nothing/"),
        "no such match": club.send("GET", "matches/0/"),
        "no such method": club.send("PUT", "games/", {}),
        "broken JSON": club.send("POST", f"{CLUB}players/", "{"),
        "a missing field": club.send("POST", f"{CLUB}players/", {}),
        "a wrong table code": club.send("GET", "slips/0000-0000-0000/"),
        "an old version": club.send(
            "PUT", f"{played}scoresheet/", {"version": club.played["version"], "totals": [1, 2]}
        ),
        "an early draw": club.send("POST", f"{club.cup}rounds/", {}),
        "an early end": club.send("POST", f"{club.cup}close-stage/", {}),
        "a clock that stands": club.send("POST", f"rounds/{club.round['id']}/clock/pause/", {}),
        "an early replay": club.send("GET", f"{friendly}replay/"),
        "a player with results": club.send("DELETE", f"players/{club.players[0]['id']}/"),
    }
    offers = [f"{x.status_code} {x.json().get('code')} for {why}" for why, x in replies.items()]
    return {"refusals": Facts(offers)}


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _values_by_name(nodes):
    values = defaultdict(list)

    def note(target, value):
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                note(*pair)
        else:
            values[_name(target)].append(value)

    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                note(target, node.value)
    return values


def _code_positions(nodes):
    """For each function's or class's name, which of its arguments are a code."""
    positions, heirs = defaultdict(set), []

    def note(name, parameters):
        passed = [each for each in parameters if each not in ("self", "cls")]
        positions[name] |= {at for at, each in enumerate(passed) if each in CODE_NAMES}

    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            note(node.name, [each.arg for each in node.args.args])
        elif isinstance(node, ast.ClassDef):
            if own := [x for x in node.body if getattr(x, "name", "") == "__init__"]:
                note(node.name, [each.arg for each in own[0].args.args])
            else:
                note(node.name, [_name(x.target) for x in node.body if type(x) is ast.AnnAssign])
                heirs.append(node)
    for _generation in heirs:
        for heir in heirs:
            positions[heir.name].update(*(positions[_name(base)] for base in heir.bases))
    return positions


def _strings(node, values):
    match node:
        case ast.Constant(str(text)) if text.isidentifier() and text.islower():
            yield text
        case ast.IfExp(_test, one, other):
            yield from (*_strings(one, values), *_strings(other, values))
        case ast.Name(name) | ast.Attribute(_, name) if name.isupper():
            yield from (x.value for x in values[name] if isinstance(getattr(x, "value", 0), str))
