"""Finds words in Python that a person would read, and that no catalogue can translate."""

import ast
import re

from scripts.catalogues import KEYWORDS

# Two words that start like a sentence, or three that end like one.
_PROSE = re.compile(r"^\W*[A-Z][a-z']*,? ([a-z]{2}|a |[{%])|[a-z]+ [a-z]+ [\w{}]+[.?!]$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PLACEHOLDER = re.compile(r"%\(\w+\)\w|<[^>]*>|&\w+;")
# Here even one word is shown: a call's name with the position of its text, keywords, attributes.
_SHOWN_AT = {
    **dict.fromkeys(("InvalidInput", "UnreadableFile", "ValidationError", "Forbidden"), 0),
    **dict.fromkeys(("Conflict", "add_error", "message_user", "reporting"), 1),
    **{f"messages.{level}": 1 for level in ("success", "info", "warning", "error")},
}
_SHOWN_AS = {
    *("label", "help_text", "empty_label", "placeholder", "title", "description", "message"),
    *("verbose_name", "verbose_name_plural", "short_description"),
}
# For programmers and operators, and so in English: faults in the code, logs, `--help`, settings.
_NOT_SHOWN = re.compile(
    r"(Value|Type|Key|Lookup|Runtime|Assertion|NotImplemented|OS)Error"
    r"|transaction.TransactionManagementError|ImproperlyConfigured"
    r"|(\w*logger|log|re)\.\w+|.*add_(argument|parser)|extend_schema\w*|OpenApi\w+"
)


def unmarked_strings(code, *, in_english=()):
    """`in_english` are the keywords and attributes that are not translated in this file."""
    return list(_Search({"help", *in_english}).of(ast.parse(code), is_shown=False))


class _Search:
    def __init__(self, in_english):
        self.in_english = in_english

    def of(self, node, *, is_shown):
        match node:
            case ast.Expr(ast.Constant()) | ast.Assert():  # a docstring
                pass
            case ast.Constant(str()) | ast.JoinedStr():
                text = _text(node)
                if _PROSE.search(text) or (is_shown and _WORD.search(_PLACEHOLDER.sub("", text))):
                    yield text
            case ast.Call():
                yield from self._of_call(node)
            case ast.keyword(name, value) | ast.Assign(
                [ast.Name(name) | ast.Attribute(attr=name)], value
            ):
                if name not in self.in_english:
                    yield from self.of(value, is_shown=name in _SHOWN_AS)
            case ast.IfExp(_, one, other):
                for each in (one, other):
                    yield from self.of(each, is_shown=is_shown)
            case _:
                for child in ast.iter_child_nodes(node):
                    yield from self.of(child, is_shown=is_shown and isinstance(node, ast.BinOp))

    def _of_call(self, call):
        name = ast.unparse(call.func)
        last = name.rpartition(".")[2]
        if last in KEYWORDS:
            # The catalogue has no entry for a text that is put together before it is looked up.
            yield from (ast.unparse(each) for each in call.args[:2] if _is_composed(each))
        elif not _NOT_SHOWN.fullmatch(name):
            shown = _SHOWN_AT.get(name, _SHOWN_AT.get(last))
            for position, argument in enumerate(call.args):
                yield from self.of(argument, is_shown=position == shown)
            for child in (call.func, *call.keywords):
                yield from self.of(child, is_shown=False)


def _text(node):
    if isinstance(node, ast.Constant):
        return node.value
    return "".join(x.value if isinstance(x, ast.Constant) else "{}" for x in node.values)


def _is_composed(node):
    match node:
        case (
            ast.JoinedStr() | ast.BinOp(ast.Constant(str())) | ast.BinOp(right=ast.Constant(str()))
        ):
            return True
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format"
