"""Where the two surnames of a Spanish name begin, and when its "y" joins two people.

Words are given in lower case and without accents. The lists were written by a language model.
"""

import re
from collections.abc import Sequence

# Common surnames that don't end in -ez. None is a usual given name in Spanish, Dutch or English.
_SURNAMES = frozenset(
    """abreu acevedo acosta aguilar aguilera aguirre alarcon almonte alvarado andrade aparicio
    aranda arenas arias arroyo avila ayala ballesteros batista bautista beltran bernal blanco blasco
    bravo caballero cabrera caceres cajal calderon calvo camacho campos cano cardenas carmona
    carrasco carrillo casado castano castillo castro cervantes colon contreras cordero cordoba
    correa cortes crespo cuevas delgado diaz duran escobar espinal espinosa espinoza esteve estrada
    ferrer figueroa flores fuentes galan gallardo gallego garcia garrido gimeno guerra guerrero
    guillen guzman heredia herrera herrero hidalgo hurtado iglesias izquierdo jaramillo lozano luque
    macias maldonado marin marti mateos medina mejia mendoza mesa molina montero montes montoya mora
    morales moreno moya munoz navarro nieto ochoa orozco ortega ortiz otero pacheco padilla palacios
    pardo paredes parra pena peralta pereira pineda polanco ponce prieto quintana quintero ramos
    redondo reyes rios rivas rivera robles rojas roldan romero rosales rubio ruiz saenz salas
    salazar salinas sandoval santana sanz segura serra serrano sierra silva solano soler solis soria
    soriano sosa soto tapia tejada toledo torres trujillo valencia valero valverde varela vargas
    vega velasco villanueva villar zambrano zamora zapata""".split()  # noqa: SIM905
)
_PATRONYMIC = re.compile(r"(?!inez$)[a-z]{2,}ez")  # López, Martínez
# Those that also come second, as in José Luis, and others that are common.
_GIVEN = frozenset(
    """adolfo adrian adriana agustin aitor alba alberto alejandra alejandro alex alfonso alfredo
    alicia altagracia alvaro amparo ana andrea andres angel angela angeles angelica antonia antonio
    armando arturo asuncion beatriz begona belen blanca camila camilo carla carlos carmen carolina
    catalina cecilia cesar clara claudia concepcion concha consuelo cristian cristina daniel daniela
    david diana diego dolores eduardo elena elizabeth emilia emilio encarnacion enrique ernesto
    esperanza esteban ester esther eugenia eugenio eva fatima federico felipe felix fernanda
    fernando francisca francisco gabriel gabriela gerardo gloria gonzalo guadalupe guillermo gustavo
    hector hugo ignacio inaki ines inmaculada irene isabel isidro ismael ivan jaime javi javier
    jesus joaquin jordi jorge jose josefa juan juana julia julian julio laura leonardo lola lourdes
    lucia luis luisa luz maite manolo manuel manuela mar marcos margarita mari maria mariana mariano
    marina mario marta mercedes miguel milagros monica montserrat natalia nicolas nieves nuria
    octavio olga oscar pablo paco paola patricia paula pedro pepa pepe pilar rafa rafael ramon
    raquel raul remedios ricardo roberto rocio rodrigo rosa ruben sandra sara sebastian sergio
    silvia sofia soledad sonia susana teresa tomas valentina veronica victor victoria virginia
    yolanda""".split()  # noqa: SIM905
)
PARTICLES = frozenset(("de", "del", "la", "las", "los"))
_AFTER_MARIA = re.compile(r"del (carmen|pilar|mar|rosario|rocio)|de (jesus|lourdes|los angeles)")


def is_surname(word: str) -> bool:
    first = word.partition("-")[0]
    return first in _SURNAMES or bool(_PATRONYMIC.fullmatch(first))


def is_given_name(word: str) -> bool:
    return word in _GIVEN


def first_surname(words: Sequence[str], *, is_expected: bool) -> int | None:
    """The position of the first surname, or None if nothing says that the name has two.

    Unless such a name `is_expected`, it must show that it is one, or middle names would move.
    """
    at = [n for n, word in enumerate(words) if word not in PARTICLES and word != "y"]
    if len(at) < 3:
        return None
    if is_surname(words[0]) and is_given_name(words[-1]):  # as on an official list
        return 0
    for n in at[1:-1]:
        if is_surname(words[n]) or (words[n + 1] == "y" and n == at[-2]):
            return n
    if not is_expected and not _AFTER_MARIA.search(" ".join(words[:-1])):
        return None
    if len(at) > 3:
        return at[-2]
    middle = words[at[1]]
    is_initial = len(middle.rstrip(".")) == 1 or middle in ("ma", "m.a")  # "José Mª"
    is_given = is_given_name(middle) or _AFTER_MARIA.fullmatch(" ".join(words[1 : at[1] + 1]))
    return at[2] if is_initial or is_given else at[1]


def is_surname_first(before: Sequence[str], after: Sequence[str]) -> bool:
    """Of the words around a comma: "García López, María José" is one person."""
    before, after = ([x for x in side if x not in PARTICLES] for side in (before, after))
    if not before or not after or any(map(is_surname, after)) or is_given_name(before[0]):
        return False
    is_spanish = any(map(is_surname, before)) or "y" in before
    has_two = len(before) > 1 and is_surname(before[0])  # "Lopez, Smith" is two people
    return has_two or (is_spanish and all(map(is_given_name, after)))


def joins_two_surnames(before: Sequence[str], after: Sequence[str]) -> bool:
    """Of the words around a "y": true in "José Ortega y Gasset", and not in "Ana Ruiz y Luis"."""
    after = [word for word in after if word not in PARTICLES]
    if not before or not after or is_given_name(after[0]):
        return False
    if is_given_name(before[-1]) and not is_surname(after[0]):
        return False
    return after[0].endswith(",") if len(before) == 1 else len(after) == 1
