"""A column's letter, and what its English, Dutch or Spanish heading means."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from gameplugins.contract import N_, _


def letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    return sum((int(each, 36) - 9) * 26**power for power, each in enumerate(reversed(letters))) - 1


class ColumnRole(StrEnum):
    """What a column holds."""

    PLAYER = "player"
    FIRST_NAME = "first_name"
    INFIX = "infix"
    LAST_NAME = "last_name"
    SECOND_LAST_NAME = "second_last_name"
    EMAIL = "email"
    ENTRY = "entry"
    TEAM = "team"
    SEED = "seed"
    PAID = "paid"
    CATEGORY = "category"
    RATING = "rating"
    ROUND = "round"
    DATE = "date"
    TABLE = "table"
    SIDE = "side"
    SCORE = "score"
    PLACE = "place"
    COUNTER = "counter"
    NOTE = "note"
    GAME = "game"
    WINNER = "winner"
    LOSER = "loser"
    HOME = "home"
    AWAY = "away"
    HOME_SCORE = "home_score"
    AWAY_SCORE = "away_score"
    HOME_PLAYER = "home_player"
    AWAY_PLAYER = "away_player"
    VENUE = "venue"
    DIVISION = "division"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    ColumnRole.PLAYER: N_("Player's name"),
    ColumnRole.FIRST_NAME: N_("First name"),
    ColumnRole.INFIX: N_("Surname prefix (van, de)"),
    ColumnRole.LAST_NAME: N_("Last name"),
    ColumnRole.SECOND_LAST_NAME: N_("Second last name"),
    ColumnRole.EMAIL: N_("Email address"),
    ColumnRole.ENTRY: N_("Name of the entry"),
    ColumnRole.TEAM: N_("Team"),
    ColumnRole.SEED: N_("Seed"),
    ColumnRole.PAID: N_("Paid"),
    ColumnRole.CATEGORY: N_("Category"),
    ColumnRole.RATING: N_("Rating"),
    ColumnRole.ROUND: N_("Round"),
    ColumnRole.DATE: N_("Date"),
    ColumnRole.TABLE: N_("Table"),
    ColumnRole.SIDE: N_("Side"),
    ColumnRole.SCORE: N_("Score"),
    ColumnRole.PLACE: N_("Place"),
    ColumnRole.COUNTER: N_("Counter"),
    ColumnRole.NOTE: N_("Note"),
    ColumnRole.GAME: N_("Game"),
    ColumnRole.WINNER: N_("Winner"),
    ColumnRole.LOSER: N_("Loser"),
    ColumnRole.HOME: N_("Home team"),
    ColumnRole.AWAY: N_("Away team"),
    ColumnRole.HOME_SCORE: N_("Home score"),
    ColumnRole.AWAY_SCORE: N_("Away score"),
    ColumnRole.HOME_PLAYER: N_("Home player"),
    ColumnRole.AWAY_PLAYER: N_("Away player"),
    ColumnRole.VENUE: N_("Venue"),
    ColumnRole.DIVISION: N_("Division"),
}

# Headings without their spaces, so that "First name", "first_name" and "FirstName" are one.
_PLAIN_NAME = "name names naam namen nombre nombres"
_PARTNER = "partner maat medespeler teammate teamgenoot companero companera"
_SIDES = "white black wit zwart home away thuis uit opponent tegenstander"
_SPELLINGS = {
    ColumnRole.PLAYER: f"""{_PLAIN_NAME} {_PARTNER} player players speler spelers speelster
        deelnemer deelnemers participant participants member members lid leden fullname
        volledigenaam playername spelersnaam spelernaam naamspeler displayname voorenachternaam
        firstandlastname jugador jugadora jugadores participante participantes socio socia socios
        integrante nombrecompleto nombreyapellido nombreyapellidos nombresyapellidos
        apellidoynombre apellidosynombre apellidosynombres apellidosnombre nombreapellidos
        nombredeljugador nombrejugador {_SIDES}""",
    ColumnRole.FIRST_NAME: """firstname first givenname forename voornaam voornamen roepnaam
        nombredepila primernombre""",
    ColumnRole.INFIX: """infix prefix surnameprefix middlename tussenvoegsel tussenvoegsels tussenv
        tussenvgsl voorvoegsel voorvoegsels tv tsv tvg""",
    ColumnRole.LAST_NAME: """lastname last surname familyname achternaam familienaam apellido
        apellidos primerapellido 1erapellido 1oapellido apellidopaterno""",
    ColumnRole.SECOND_LAST_NAME: """secondlastname secondsurname segundoapellido 2oapellido
        2doapellido apellidomaterno""",
    ColumnRole.EMAIL: """email mail emailaddress emailadres mailadres mailaddress correo
        correoelectronico""",
    ColumnRole.ENTRY: """entry entryname inschrijving pair pairname koppel koppelnaam naamkoppel
        paar duo teamname teamnaam naamteam pareja parejas dupla""",
    ColumnRole.TEAM: "team ploeg club vereniging clubname clubnaam equipo",
    ColumnRole.SEED: "seed seeding plaatsing startnummer startnr startnumber cabezadeserie siembra",
    ColumnRole.ROUND: "round ronde rnd rd speelronde rondenummer rondenr ronda",
    ColumnRole.DATE: "date datum speeldatum speeldag day dag avond clubavond playedon fecha dia",
    ColumnRole.TABLE: "table tafel board bord tafelnummer tafelnr match wedstrijd partij mesa",
    ColumnRole.SIDE: "side kant zijde lado bando",
    ColumnRole.SCORE: """score scores points punten pts pnt ptn total totaal result resultaat
        uitslag eindscore finalscore strafpunten penaltypoints puntos ptos tantos puntuacion
        puntaje resultado marcador""",
    ColumnRole.PLACE: "place plaats position positie puesto posicion",
    ColumnRole.NOTE: """note notes notitie opmerking opmerkingen remark remarks comment comments
        bijzonderheden toelichting status nota notas observaciones comentarios estado""",
    ColumnRole.GAME: "game spel gamename spelnaam boardgame bordspel gametitle gameplayed juego",
}
_ROLES = {word: role for role, words in _SPELLINGS.items() for word in words.split()}

# In a question such as "Wat is je naam?", the first of these that occurs decides.
_KEYWORDS = (
    (ColumnRole.EMAIL, r"e?mail(adres|address)?|correo"),
    (ColumnRole.ENTRY, r"(team|koppel|pair|duo) ?(naam|name)|(naam|name) .*(team|koppel|pair|duo)"),
    (ColumnRole.PLAYER, r"voor(naam)? (en )?achternaam|first (name )?(and )?(last |sur)name"),
    (ColumnRole.ENTRY, r"nombre (del? )?(la |tu |su )?(equipo|pareja|dupla)"),
    (ColumnRole.PLAYER, r"nombres? (y )?apellidos?|apellidos? (y )?nombres?"),
    (ColumnRole.SECOND_LAST_NAME, r"segundo apellido|apellido materno"),
    (ColumnRole.FIRST_NAME, r"voornaam|roepnaam|first name|given name"),
    (ColumnRole.LAST_NAME, r"achternaam|surname|last name|family name|apellidos?"),
    (ColumnRole.INFIX, r"tussenvoegsels?"),
    (ColumnRole.SCORE, r"score|punten|points|puntos|tantos"),
    (ColumnRole.PLAYER, r"naam|name|heet (je|jij|u)|wie ben (je|jij)|who are you|partner"),
    (ColumnRole.PLAYER, r"nombre|como te llamas|companer[oa]"),
    (ColumnRole.ROUND, r"^(no?|num|numero) (de )?ronda$"),
    (ColumnRole.TABLE, r"^(no?|num|numero) (de )?mesa$"),
    (ColumnRole.ROUND, r"^(round|ronde) (no|nr|number|nummer)$"),
    (ColumnRole.TABLE, r"^(table|tafel|board|bord) (no|nr|number|nummer)$"),
)
_SOMETHING_ELSE = re.compile(
    r"\b(club|vereniging|user|file|bestand|street|straat|school|company|bedrijf|ouder|parent"
    r"|contact|emergency|event|toernooi|tournament|game|spel|sheet|report|account"
    r"|usuario|archivo|calle|colegio|empresa|tutor|contacto|emergencia|evento|torneo|juego)\b"
)
_NUMBERED = re.compile(r"(.+?)(?: ?(\d{1,2} ?[ab]?)| ([a-h]\d?))")


@dataclass(frozen=True)
class Heading:
    role: ColumnRole
    exact: bool = True  # False for a keyword in a longer text
    mark: str = ""  # the 2 of "Speler 2"
    partner: bool = False
    plain: bool = False  # only "name", which beside players' columns is the entry's
    everyday: bool = False  # also a surname or a common word, such as "White"


def words(text: str) -> str:
    """Text for comparing keywords: lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", bare))


def heading(cell: str) -> Heading | None:
    if not cell or len(cell) > 200 or "@" in cell:
        return None
    text = words(re.sub(r"(?<=.)\([^\d(]*\)|(?<=[or])/a\b", "", cell))
    partner = not set(_PARTNER.split()).isdisjoint(text.split())
    stem, mark = text, ""
    if numbered := _NUMBERED.fullmatch(text):
        stem, mark = numbered[1], numbered[2] or numbered[3]
    if role := _ROLES.get(stem.replace(" ", "")):
        plain, everyday = text in _PLAIN_NAME.split(), text in _SIDES.split()
        return Heading(role, True, mark, partner, plain, everyday)
    if not _SOMETHING_ELSE.search(text):
        for role, pattern in _KEYWORDS:
            if re.search(rf"\b(?:{pattern})\b", text):
                return Heading(role, False, mark, partner)
    return None


def with_second_surnames(found: dict[int, Heading]) -> dict[int, Heading]:
    """The columns "Apellido 1" and "Apellido 2" are one person's, unless a second is named."""
    named = [x for x in found.values() if x.role in (ColumnRole.PLAYER, ColumnRole.FIRST_NAME)]
    if len(named) != 1 or named[0].mark:
        return found
    roles = {"1": ColumnRole.LAST_NAME, "2": ColumnRole.SECOND_LAST_NAME}
    return {
        index: Heading(roles[x.mark]) if x.role is ColumnRole.LAST_NAME and x.mark in roles else x
        for index, x in found.items()
    }


def chosen_column(text: str) -> tuple[int, ColumnRole] | None:
    """The index and the role in a choice such as `B=player`. None if it is no such thing."""
    found = re.fullmatch(r"([A-Za-z]{1,3})=(\w+)", text)
    return (
        (column_index(found[1]), ColumnRole(found[2]))
        if found and found[2] in list(ColumnRole)
        else None
    )
