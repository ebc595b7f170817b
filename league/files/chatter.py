"""What people write in a sign-up list besides names, in English, Dutch or Spanish."""

import re
import unicodedata
from enum import StrEnum

from gameplugins.contract import N_, _
from league.engine.names import PARTICLES
from league.files.delimited import CHAT_STAMP
from league.files.headings import words


class Aside(StrEnum):
    """Why someone is on a list and yet doesn't take part."""

    RESERVE = N_("Reserve")
    CANCELLED = N_("Not coming")
    UNSURE = N_("Not sure")

    @property
    def label(self) -> str:
        return _(self.value)


_ASIDES = {
    Aside.RESERVE: r"reserves?( ?(list|lijst|players|spelers))?|wachtlijst|wait(ing)? ?list(ed)?"
    r"|waiting|stand ?by|subs|substitutes?|invallers?|alternates?|back ?ups?"
    r"|reservas?|suplentes?|(lista de|en) espera",
    Aside.CANCELLED: r"afgemeld|afmeldingen|afgezegd|afzeggingen|afwezig(en)?|geannuleerd|ziek"
    r"|verhinderd|uitgeschreven|opgezegd|(kan|komt?|kunnen|komen) niet|cancell?(ed|ations?)"
    r"|withdrawn|withdrew|withdrawals|absent|apologies|declined|dropped( out)?|refunded|sick"
    r"|not (coming|attending|going|playing|available)|unavailable|can ?(no)?t (come|make it|play)"
    r"|bajas?|de baja|cancelad[oa]s?|anulad[oa]s?|ausentes?|enferm[oa]|retirad[oa]s?"
    r"|no (vienen?|pueden?|puedo|voy|juegan?|asisten?)",
    Aside.UNSURE: r"maybes?|misschien|onder voorbehoud|twijfel|tentative|unsure|not sure"
    r"|quizas?|tal vez|dudos[oa]s?|en duda|(por|sin) confirmar",
}
_ONLY_ASIDE = {
    x: re.compile(rf"(op de |on the |en (la )?)?({y})( \d+)?") for x, y in _ASIDES.items()
}
_WITH_ASIDE = {x: re.compile(rf"\b({y})\b") for x, y in _ASIDES.items()}
_CROSSES = frozenset("❌❎✖✗✘🚫⛔👎")
_TICKS = frozenset("✅✔✓☑👍\ufe0f")

_NOBODY = re.compile(
    r"n ?n ?b|n ?t ?b|t ?b ?[acd]|n ?v ?t|n a|n ?n|xx+|bye|vrij|leeg|empty|none|geen|null|onbekend"
    r"|unknown|volgt( nog)?|open|vacant|nog (niet bekend|onbekend|geen.*)|not known( yet)?"
    r"|to be (announced|confirmed|decided|determined)|(geen|no) (partner|maat)"
    r"|(partner|maat) gezocht|(zoekt?|needs?|looking for)( nog| een| a)* (partner|maat)"
    r"|(sin|busca|busco|falta) (pareja|companer[oa])|por (determinar|definir|confirmar)|pendiente"
    r"|vacante|libre|nadie|ningun[oa]|descansa|descanso"
)
_NICKNAME = re.compile(r"=.+|0\d\d")  # which a spreadsheet keeps only if it was typed as text
_DAYS = (
    r"(mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|(maan|dins|woens|donder|vrij|zater|zon)dag(avond|middag)?"
    r"|lunes|martes|miercoles|jueves|viernes|sabado"  # Domingo is a name too
)
_MONTHS = (
    r"jan(uar[iy])?|feb(ruar[iy])?|ma(rch|art)|mar|mrt|apr(il)?|mei|may|ju[nl][eiy]?"
    r"|aug(ust|ustus)?|sept?(ember)?|o[ck]t(ober)?|nov(ember)?|dec(ember)?"
    r"|(de )?(enero|febrero|marzo|agosto|sep?tiembre|octubre|noviembre|diciembre)"
    r"|de (abril|mayo|junio|julio)"
)
_NEVER_IN_A_NAME = re.compile(
    r"\b(tonight|tomorrow|please|thanks|thank you|hello|everyone|everybody|regards"
    r"|vanavond|morgenavond|graag|bedankt|iedereen|allemaal|groet(en|jes)|clubavond"
    r"|hola|gracias|por favor|saludos|esta (noche|tarde)|buen[oa]s (dias|tardes|noches)|torneo"
    r"|inscripcion(es)?|apuntaos|apuntense|anotense"
    r"|sign ?ups?|aanmeld\w+|inschrijv\w+|tournament|toernooi|club night|https?|www"
    rf"|\d+(st|nd|rd|th)? ({_MONTHS})|\d+ ?(pm|uur))\b|^hi (all|guys|folks)"
    rf"|^({_DAYS})( night| evening| \d.*)?$"
)
# Each is also part of somebody's name, such as Hoi Yan Wong.
_GREETING = re.compile(r"(?i:hoi|hallo|cheers)(\W*$|[,!]| [a-z])")
_TIME = re.compile(r"\b[012]?\d[:.][0-5]\d\b")
# "3 Jan" and "2 Mei" are the third and the second on a list.
_DATE = re.compile(rf"\d\d? (?!(jan|mei|may|mar|june|juli|april|august)$)({_MONTHS})( \d{{4}})?")
_GROUP = re.compile(
    r"heren|dames|jeugd|junioren|senioren|gasten|men|women|ladies|juniors|seniors|guests|confirmed"
    r"|hombres|mujeres|juveniles|veteranos|invitados|confirmados|(grupo|mesa|ronda) (\d+|[a-h])"
    r"|(groep|group|poule|pool|division|divisie|klasse|tafel|table|ronde|round) (\d+|[a-h])"
)
_SMALL_WORDS = frozenset(
    """a are at be bring can for from have i if is it me my no not of our see so the this to up us
    we who will with you your add all als bij dit doet dus een er hebben het ik je jullie kan komt
    mee met naar niet nog om ook tot wie wij zijn zet
    con hay para por que quien se si una""".split()  # noqa: SIM905
)
_REMARK = re.compile(
    r"\b(late|later|laat|early|vroeg|paid|unpaid|betaald|cash|contant|tikkie|guest|gast|new|nieuw"
    r"|vega\w*|veggie|confirmed|bevestigd|yes|ja|ok|from|vanaf|until|tot|only|alleen|komt|eet"
    r"|tarde|llega|pagado|pago|efectivo|bizum|invitad[oa]|nuev[oa]|confirmad[oa]|desde|hasta)\b"
)
_PHONE = re.compile(
    r"[,;:\-–( ]*(?:(?:tel|mob)\w*[.:]? ?)?(?<![\w@.])\+?\(?\d(?:[ ()\-.]{0,2}\d){7,14}\)?(?![\w@])"
)
_TAIL = re.compile(r" [-–—] (.+)$|: (.+)$| ?[(\[]([^()\[\]@]+)[)\]]$| (\+ ?\d)$|(?<![&/+] )(\?+)$")


def aside(text: str) -> Aside | None:
    """For text that says only that, such as "Reserves (2):"."""
    plain = words(text[:60])
    return next((each for each, said in _ONLY_ASIDE.items() if said.fullmatch(plain)), None)


def aside_within(text: str) -> Aside | None:
    if not _CROSSES.isdisjoint(text):
        return Aside.CANCELLED
    if text and not text.strip("?"):
        return Aside.UNSURE
    plain = words(text[:200])
    return next((each for each, said in _WITH_ASIDE.items() if said.search(plain)), None)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_nobody(text: str) -> bool:
    """A number, or what stands in for a name that isn't known, such as "?" or "n.n.b."."""
    if not has_letters(text):
        return not _NICKNAME.fullmatch(text)
    return len(text) < 30 and bool(_NOBODY.fullmatch(words(text)))


def is_also_a_name(text: str) -> bool:
    """Short words for a total or an average, which are first names as well."""
    return text in ("Som", "Sum", "Gem", "Tot", "Mean")


def is_title(text: str) -> bool:
    """What stands above a part of a list: a date, or a group such as "Juniors"."""
    return len(text) < 30 and any(x.fullmatch(words(text)) for x in (_DATE, _GROUP))


def is_sentence(text: str) -> bool:
    plain, written = words(text[:200]), text[:200].split()
    count, small = len(written), len(_SMALL_WORDS.intersection(plain.split()))
    is_exclaimed = text.endswith(("?", "!")) and (small > 0 or count > 3) and count > 1
    is_prose = small > 1 and count > 2 and 2 * sum(x[0].isupper() for x in written) < count
    is_talk = _NEVER_IN_A_NAME.search(plain) or _TIME.search(text) or _GREETING.match(text)
    return is_exclaimed or is_prose or bool(is_talk)


def is_remark(text: str) -> bool:
    if text.istitle() and " " in text:  # somebody, such as Ann Early
        return bool(aside(text))
    is_long = sum(x.islower() and x not in PARTICLES for x in text.split()) > 3
    is_said = is_long or (text[:1].islower() and _REMARK.search(words(text[:200])))
    return bool(is_said or _REMARK.fullmatch(words(text[:20])) or aside(text) or is_sentence(text))


def without_remarks(text: str, *, is_chat: bool) -> tuple[str, list[str]]:
    """Splits "Tom Vos - late ✅". Outside a chat, only ticks, crosses and asides come off."""
    if len(text) > 300 or text.replace(" ", "").isalpha():
        return text, []
    signs = {x for x in text if x in _TICKS | _CROSSES or (is_chat and _is_picture(x))}
    remarks = ["".join(x for x in text if x in signs)] if signs else []
    text = " ".join("".join(" " if x in signs else x for x in text).split())
    if is_chat:
        if stamp := CHAT_STAMP.match(text):
            text = text[stamp.end() :]
        remarks += [found.strip(" ,;:-–()") for found in _PHONE.findall(text)]
        text = _PHONE.sub("", text).strip().removesuffix("!")
    while (tail := _TAIL.search(text)) and tail.start() and "@" not in tail[0]:
        said = next(filter(None, tail.groups()))
        is_loose = tail[1] and not said[0].isupper()
        is_added = tail[2] or tail[4] or is_loose or is_remark(said) or _REMARK.search(words(said))
        if not (aside_within(said) or (is_chat and is_added)):
            break
        text = text[: tail.start()]
        remarks.append(said)
    return text, remarks


def _is_picture(character: str) -> bool:
    is_joiner = character == "\u200d"
    return is_joiner or (character > "\u2000" and unicodedata.category(character) in ("So", "Sk"))
