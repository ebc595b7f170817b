"""What a heading in a file of results means, also where it names a side: "red_1", "Away goals"."""

import re
from functools import lru_cache

from league.files.headings import ColumnRole, Heading, heading, words


def _word_set(text: str) -> set[str]:
    return set(text.split())


# The marks of sides that mean more than a colour does.
WINNER, LOSER, OPPONENT = "winner", "loser", "opponent"
COUNTER = "counter:"  # before a counter's name, which may itself be "score"

_SIDES = {
    WINNER: """winner winners winning winnaar winnaars gewinner sieger gagnant vainqueur ganador
        victor w win ganadora ganadores""",
    LOSER: """loser losers looser loosers losing verliezer verliezers verlierer perdant perdedor l
        perdedora perdedores""",
    OPPONENT: """opponent opponents opp oppo opposition tegenstander tegenstanders tegen against
        gegner adversaire rival oponente their versus other others overige rivales contra
        contrario contrarios contraria adversario""",
    "": "my own our voor for favor",
    "home": "home thuis heim host domicile local locales casa",
    "away": """away uit gast guest visitor visitors visiting exterieur visitante visitantes visita
        fuera""",
    "white": "white wit weiss blanc blancs blancas",
    "black": "black zwart schwarz noir noirs negras",
    "red": "red rood rot rouge rojo",
    "blue": "blue blauw blau bleu azul",
    "yellow": "yellow geel gelb jaune amarillo",
    "green": "green groen grun vert verde",
    "left": "left links",
    "right": "right rechts",
    "we": "we us wij nosotros",
    "they": "they them zij ellos",
    "ns": "ns nz north south noord zuid norte sur",
    "ew": "ew ow east west oost eo este oeste",
    **{x: x for x in ("orange", "purple", "grey", "gray", "silver", "gold", "challenger")},
    "challenged": "challenged challengee",
}
_SIDE_OF = {word: side for side, listed in _SIDES.items() for word in listed.split()}
_GROUP = _word_set("""team teams t side pair koppel paar duo ploeg mannschaft equipe equipo couple
    pareja dupla lado""")
_PARTNER = _word_set("partner maat teammate medespeler teamgenoot companero companera")
_PERSON = _PARTNER | _word_set(
    """player players p name names speler spelers naam namen spieler joueur jugador nom nombre
    person participant deelnemer competitor contestant offense offence defense defence off def
    attack attacker defender striker keeper goalie goalkeeper front back forward aanval
    verdediging sturm abwehr jugadora jugadores participante"""
)
_SCORE = _word_set(
    """score scores scored point points pts pnt ptn punten punkte puntos goal goals doelpunten
    tore buts goles strafpunten caramboles pins tantos ptos puntuacion puntaje"""
)
# These are the score only where a side has nothing better.
_TALLY = _word_set(
    """set sets leg legs games frames racks wins satze vp s result results resultaat uitslag
    ergebnis resultat resultado total totaal partidas manos"""
)
_FILLER = _word_set("of the final eind full time ft won victory game match")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "een": "1", "twee": "2"}
_ORDINALS = {
    word: n
    for n, listed in enumerate(
        [
            "first eerste primero",
            "second tweede segundo runnerup",
            "third derde tercero",
            "fourth vierde cuarto",
            "fifth vijfde quinto",
        ],
        start=1,
    )
    for word in listed.split()
}
_PLACED = re.compile(rf"(?:(\d)(?:st|nd|rd|th|e)|({'|'.join(_ORDINALS)}))(?:place|plaats|player)?")
_KNOWN = {*_SIDE_OF, *_GROUP, *_PERSON, *_SCORE, *_TALLY}

# Whole headings, without their spaces. Those that are not exact give way to one that is.
_WHOLE = [
    (ColumnRole.WINNER, True, r"winner(s|name)?|winnaars?|wonby|whowon|gewonnendoor|victor|sieger"),
    (ColumnRole.WINNER, True, r"gewinner|gagnant|vainqueur|winning(team|side|colou?r)"),
    (
        ColumnRole.WINNER,
        False,
        r"(is|did)?(win|won|winner)|gewonnen|outcome|wld?|wdl|winloss|ftr",
    ),
    (ColumnRole.WINNER, True, r"(pareja|equipo)?ganador(a|es)?|quiengano|vencedor(a|es)?"),
    (ColumnRole.DATE, True, r"(game|match|play|session)date|date(played|ofplay|time)|fecha|dato"),
    (ColumnRole.DATE, False, r"timestamp|tijdstempel|time|when|played(at)?|created(at)?|data|tag"),
    (ColumnRole.ROUND, True, r"runde|ronda|tour"),
    (ColumnRole.ROUND, False, r"(game|match|speel)?(week|wk)(n[or]|number)?|matchday|spieltag"),
    (ColumnRole.ROUND, False, r"session|night|evening|jornada|semana|journee"),
    (ColumnRole.TABLE, True, r"tisch|brett|mesa"),
    (ColumnRole.TABLE, False, r"(game|match|play|spel|wedstrijd|partij)(id|n[or]|num(ber|mer)?)"),
    (ColumnRole.TABLE, False, r"((no?|num|numero)(de)?)?partida"),
    (ColumnRole.GAME, True, r"spiel|jeu|juego"),
    (ColumnRole.PLACE, False, r"rank|ranking|pos|placing|placement|finish|platz|rang"),
    (ColumnRole.NOTE, True, r"anmerkung(en)?|bemerkung(en)?|remarques?|notas?"),
]
# As in "Puntos del local". These are no filler everywhere, since "De Wit" is a surname.
_SPANISH_LINK = re.compile(r"(?<=puntos|tantos|nombre) (de la|del?|a(?= favor)|en)\b")
_FOOTBALL = {"fthg": "home score", "ftag": "away score", "hg": "home score", "ag": "away score"}

_SUMMARY = re.compile(
    r"((sub|eind|grand |running |dag|avond)?(totaal|totalen|totals?)|tot|som|sum|summe|gesamt"
    r"|gem|gemiddelde?n?|averages?|avg|mean|moyenne|aantal|count|number of|hoogste|laagste"
    r"|highest|lowest|maximum|minimum|totales|suma (total|de \w+)|promedio|media|maximo|minimo)"
    r"( (aantal|score|punten|points|spelers|players|deelnemers|de|puntos|tantos|per \w+|\d+))*"
)


def is_summary(cell: str) -> bool:
    """Such as "Totaal" or "Average score", in place of a name."""
    return len(cell) < 40 and bool(_SUMMARY.fullmatch(_words(cell)))


@lru_cache(maxsize=4096)
def result_heading(cell: str) -> Heading | None:
    """Its `mark` is its side. A placing such as "2nd" has the mark "#2"."""
    if cell.startswith(COUNTER):
        return Heading(ColumnRole.COUNTER)
    if not cell or len(cell) > 200 or "@" in cell:
        return None
    text = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell.replace("#", " no")))
    joined = text.replace(" ", "")
    for role, exact, pattern in _WHOLE:
        if re.fullmatch(pattern, joined):
            return Heading(role, exact)
    if placed := _PLACED.fullmatch(joined):
        return Heading(ColumnRole.PLAYER, mark=f"#{placed[1] or _ORDINALS[placed[2]]}")
    if joined in _SIDES[LOSER].split() and joined != "l":
        return Heading(ColumnRole.LOSER, mark=LOSER)
    usual = heading(cell)
    if usual and usual.mark and usual.role is ColumnRole.GAME:  # "Game 2" holds a score
        return None
    sided = _of_a_side(_tokens(_FOOTBALL.get(joined, _SPANISH_LINK.sub("", text))))
    if sided and (sided.mark or not usual or not usual.exact):
        return sided
    if usual is None and re.search(r"\b(date|datum|fecha)\b", text):
        return Heading(ColumnRole.DATE, exact=False)
    return usual


def who_won(cell: str) -> str:
    """The "Ada" of "Ada wins"."""
    return re.sub(r"(?i) (wins|won|wint|ganan?)!?$|^(ganan?|gan[oó]|ganaron) ", "", cell)


def side_named(cell: str) -> str | None:
    """The mark in a winner's cell such as "Red", "Team 2" or "B"."""
    if len(cell) > 40:
        return None
    if re.fullmatch(r"[WB]\+[\w.,]*", cell):  # as in go: "W+R", "B+3.5"
        return "white" if cell[0] == "W" else "black"
    tokens = [each for each in _tokens(_words(cell)) if each not in ("wins", "won", "wint")]
    found = _of_a_side(["team", *tokens]) if tokens else None
    return found.mark if found and found.mark else None


@lru_cache(maxsize=4096)
def _words(cell: str) -> str:
    return words(cell)


def _tokens(text: str) -> list[str]:
    tokens = []
    for word in re.findall(r"\d+|[^\W\d]+", text.replace(" s ", " ")):
        cuts = ([word[:n], word[n:]] for n in range(2, len(word) - 1) if word not in _KNOWN)
        parts = next((two for two in cuts if _KNOWN.issuperset(two)), [word])
        if word not in _KNOWN and len(word) > 4:  # "teama", "wscore"
            ends = [[word[:-1], word[-1]], [word[0], word[1:]]]
            parts = next((two for two in ends if max(two, key=len) in _KNOWN), parts)
        tokens += [_NUMBERS.get(each, each) for each in parts]
    return tokens


def _of_a_side(tokens: list[str]) -> Heading | None:
    """Only if every word is known, so that "Winner's rating" is nothing."""
    is_id = tokens[-1:] == ["id"]  # which may hold names all the same
    tokens = [each for each in tokens if each not in _FILLER and each != "id"]
    numbers = [n for n, each in enumerate(tokens) if re.fullmatch(r"\d\d?|[a-h]", each)]
    named = [each for n, each in enumerate(tokens) if n not in numbers]
    if not _KNOWN.issuperset(named) or (not named and len(numbers) != 2):
        return None
    sides = [_SIDE_OF[each] for each in named if each in _SIDE_OF]
    after_group = [n for n in numbers if n and tokens[n - 1] in _GROUP]
    mark = next(iter([*sides, *(tokens[n].lstrip("0") for n in after_group + numbers)]), "")
    if not _SCORE.isdisjoint(named) or not _TALLY.isdisjoint(named):
        is_of_one_set = len(numbers) + bool(sides) > 1 or named in (["set"], ["leg"])
        return None if is_of_one_set else Heading(ColumnRole.SCORE, bool(_SCORE & {*named}), mark)
    if not named and not (tokens[0] in "ab" and tokens[1] in "12"):
        return None
    if tokens in (["w"], ["l"], ["p"], ["t"]) or (_PERSON.isdisjoint(named) and not mark):
        return None
    if _PERSON.isdisjoint(named) and _GROUP & {*named} and len(numbers) + len(sides) == 1:
        return Heading(ColumnRole.TEAM, not is_id, mark)
    return Heading(ColumnRole.PLAYER, not is_id, mark, not _PARTNER.isdisjoint(named))
