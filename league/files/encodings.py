"""Text that isn't Unicode doesn't say what its accented letters are, so they must make sense.

Charset detectors misguess short Dutch files. Windows' Western encoding is taken unless it gives
words that no one would write, such as "RenŽe".
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from gameplugins.contract import N_, _
from league.files.questions import Question, Questions

USUAL = "windows"
_ENCODINGS = {
    USUAL: ("cp1252", N_("Windows")),
    "mac": ("mac_roman", N_("Mac")),
    "dos": ("cp850", N_("MS-DOS")),
    "central": ("cp1250", N_("Central European")),
    "turkish": ("cp1254", N_("Turkish")),
    "cyrillic": ("cp1251", N_("Cyrillic")),
}
_MOST_WORDS = 200
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_ODD = re.compile(
    r"[\ufffdƒˆµ\u2500-\u259f]"
    r"|[^\W\d_](?![–—][A-Z])[^\w\s’”…´®™°€]+[^\W\d_]"  # a sign in the middle of a word
    r"|[^\W\d_][‘‚„‰‹›†‡•¡¢£¤¥§±³¹¿˜]|[‰†‡£¥¦¯ƒ][^\W\d_]"
    r"|[a-z]{2}’(?!(s|t|n|m|d|ll|re|ve)\b)[a-z]|[b-df-hj-np-tv-xz][šžœ][b-df-hj-np-tv-xz]"
    r"|(?i:[a-z][а-џ]|[а-џ][a-z])|[À-ÿ]{4}"
)
_RARE = re.compile("[ýþðÝÞÐ]")  # Icelandic, or else Turkish
_TWICE_ENCODED = re.compile("[ÃÄÅ][€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ\xa0-\xbf]")


def decode_legacy(data: bytes, questions: Questions) -> str:
    """A file that was added to on two computers can have some lines in UTF-8."""
    lines = [(line, _as_utf8(line)) for line in data.splitlines(keepends=True)]
    words = _accented_words(line for line, text in lines if text is None)
    codec = _ENCODINGS[_encoding(words, questions)][0]
    return "".join(line.decode(codec, "replace") if x is None else x for line, x in lines)


def repaired(text: str, questions: Questions) -> str:
    """UTF-8 that a spreadsheet opened as Windows text, and saved again, has "ZoÃ«" for "Zoë"."""
    found = _TWICE_ENCODED.search(text)
    if not found:
        return text
    try:
        mended = text.encode("cp1252").decode()
    except UnicodeError:
        return text
    around = text[max(found.start() - 30, 0) : found.start()], text[found.end() :][:30]
    word = re.split("[^A-Za-z]", around[0])[-1] + found[0] + re.split("[^A-Za-z]", around[1])[0]
    options = {"repair": word.encode("cp1252").decode(errors="replace"), "keep": word}
    question = Question("encoding", _doubt(), options, None, "repair")
    return mended if questions.ask(question) == "repair" else text


def _doubt() -> str:
    return _("The file's text encoding is in doubt, so its accents can be read in several ways.")


def _as_utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _accented_words(lines: Iterable[bytes]) -> list[bytes]:
    words: dict[bytes, None] = {}
    for line in lines:
        words |= dict.fromkeys(word[:40] for word in _WORD.findall(line) if not word.isascii())
        if len(words) >= _MOST_WORDS:
            break
    return list(words)[:_MOST_WORDS]


def _encoding(words: list[bytes], questions: Questions) -> str:
    readings = {
        name: [word.decode(codec, "replace") for word in words]
        for name, (codec, _label) in _ENCODINGS.items()
    }
    oddities = {name: sum(map(_is_odd, reading)) for name, reading in readings.items()}
    ranked = sorted(readings, key=oddities.__getitem__)
    is_usual = ranked[0] == USUAL
    if (
        is_usual
        and "encoding" not in questions.answers
        and not _RARE.search("".join(readings[USUAL]))
    ):
        return USUAL
    telling = sorted(range(len(words)), key=lambda n: not _is_odd(readings[USUAL][n]))[:4]
    options = {
        name: f"{', '.join(readings[name][n] for n in telling)} ({_(_ENCODINGS[name][1])})"
        for position, name in enumerate(ranked)
        if name == questions.answers.get("encoding")
        or all(readings[name] != readings[other] for other in ranked[:position])
    }
    is_clear = is_usual or oddities[ranked[0]] == 0 < oddities[ranked[1]]
    return questions.ask(
        Question("encoding", _doubt(), options, None, ranked[0] if is_clear else None)
    )


def _is_odd(word: str) -> bool:
    word = word.removeprefix("Mc")
    capital_inside = any(
        before.islower() and not letter.isascii() and unicodedata.category(letter) == "Lu"
        for before, letter in pairwise(word)
    )
    return capital_inside or bool(_ODD.search(word))
