"""Translation without Django: games mark their strings, and the host says how to look them up."""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translator: Translator = NullTranslations()


def use_translator(translator: Translator) -> None:
    """For hosts. Until one is set, everything stays English."""
    global _translator
    _translator = translator


def _(message: str) -> str:
    """The message in the reader's language."""
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a constant, such as a field's title, which the host translates when it shows it."""
    return message
