"""Files as Spanish-speaking clubs write them."""

from datetime import date
from fractions import Fraction

import pytest

from league.files import ExportTable, read_entries, read_players, split_partners, write_table
from league.files.dates import read_dates
from league.files.fixtures import read_fixtures
from league.files.results import read_results
from league.files.typed_names import read_typed_line


def people(text):
    return [(each.name, each.surname) for each in read_players(text).players]


def lineups(text):
    return [[each.name for each in entry.players] for entry in read_entries(text).entries]


def tables(text):
    return [
        (table.round, [([x.name for x in side.players], side.score) for side in table.sides])
        for table in read_results(text).tables
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Apellidos\nMartina;Martín Urrutia",
        "Nombre;Primer apellido;Segundo apellido\nMartina;Martín;Urrutia",
        "Nº;Apellido 1;Apellido 2;Nombre\n1;Martín;Urrutia;Martina",
        "Nombre(s),Apellido paterno,Apellido materno\nMartina,Martín,Urrutia",
        "1er apellido;2º apellido;Nombre\nMartín;Urrutia;Martina",
        "¿Cuál es tu nombre?,¿Y tus apellidos?\nMartina,Martín Urrutia",
    ],
)
def test_both_surnames_are_one_persons(text):
    assert people(text) == [("Martina Martín Urrutia", "Martín Urrutia")]


def test_a_surname_that_is_inside_the_given_name_is_kept():
    assert people("Nombre;Apellido\nMartina;Martín") == [("Martina Martín", "Martín")]
    assert people("Name;Surname\nTom McVos;Vos") == [("Tom McVos", "Vos")]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre y apellidos;Correo electrónico;¿Vienes?\nAna Ruiz;no tiene;Sí\nLuis Peña;;No\n"
        "Julio Mesa;;sí\nTotal de inscritos: 3;;",
        "¡Hola! Torneo del sábado\n1. Ana Ruiz (pagado)\n2. Luis Peña - no puede\n3. Julio Mesa\n"
        "4. libre\nLista de espera:\n1. Pepe Soto",
    ],
)
def test_only_those_who_come_are_taken(text):
    assert [name for name, _surname in people(text)] == ["Ana Ruiz", "Julio Mesa"]


@pytest.mark.parametrize(
    "text",
    [
        "Pareja;Jugador 1;Jugador 2\nLos Mulos;Ana Ruiz;Luis Peña",
        "Nombre 1;Apellidos 1;Nombre 2;Apellidos 2\nAna;Ruiz;Luis;Peña",
        "Nombre;Pareja\nAna Ruiz;Luis Peña",
        "Tu nombre,Nombre de tu pareja\nAna Ruiz,Luis Peña",
        "Jugador/a;Compañero/a\nAna Ruiz;Luis Peña",
    ],
)
def test_a_pair_in_columns(text):
    assert lineups(text) == [["Ana Ruiz", "Luis Peña"]]


@pytest.mark.parametrize(
    "names",
    [
        ["Ana", "Luis"],
        ["García", "López"],
        ["Ana Ruiz", "Luis"],
        ["Ana Ruiz", "Yeison Peña"],
        ["José Ortega y Gasset"],
        ["Ortega y Gasset, José"],
        ["José Ortega y Gasset", "Santiago Ramón y Cajal"],
        ["García López, María José"],
        ["John Y Smith"],
    ],
    ids=" y ".join,
)
def test_y_is_between_people_and_not_between_surnames(names):
    text = " y ".join(names)

    assert split_partners(text) == names
    assert [each.name for each in read_typed_line(1, text).people] == names


def test_y_is_e_before_an_i_and_may_be_a_capital():
    assert split_partners("Ana e Inés") == ["Ana", "Inés"]
    assert split_partners("ANA Y LUIS") == ["ANA", "LUIS"]


@pytest.mark.parametrize(
    "text",
    [
        "Ronda;Mesa;Pareja A;Tantos A;Pareja B;Tantos B\n2ª;1;Ana;100,5;Luis;64",
        "Jornada;Local;Visitante;Puntos del local;Puntos del visitante\n2;Ana;Luis;100,5;64",
        "Ronda;Mesa;Jugador;Puntos\n2;1;Ana;100,5\n2;1;Luis;64",
        "Ronda;Jugador;Rival;Puntos a favor;Puntos en contra\n2;Ana;Luis;100,5;64",
        "Ganador;Perdedor;Puntos ganador;Puntos perdedor\n2.ª ronda;;;\nAna;Luis;100,5;64",
    ],
)
def test_results(text):
    assert tables(text) == [(2, [(["Ana"], Fraction(201, 2)), (["Luis"], 64)])]


def test_victoria_is_a_winner_and_not_a_verdict():
    text = "Jugador 1;Jugador 2;Ganador\nAna;Victoria;Victoria\nLuis;Victoria;Victoria"

    won = [[side.won for side in table.sides] for table in read_results(text).tables]

    assert won == [[False, True], [False, True]]


@pytest.mark.parametrize(
    "headings", ["Local;Visitante;Resultado;Sede", "Equipo de casa;Equipo visitante;Marcador;Local"]
)
def test_fixtures(headings):
    text = f"""Jornada;Fecha;{headings}
        1;viernes, 15 de enero de 2027;Bar Sol;La Peña;6-3;Bar Sol
        2;22-ene-27;La Peña;Bar Sol;aplazado;"""

    assert [(x.round, x.date, x.score, x.venue) for x in read_fixtures(text).fixtures] == [
        (1, date(2027, 1, 15), (6, 3), "Bar Sol"),
        (2, date(2027, 1, 22), None, ""),
    ]


def test_a_forfeit_as_the_message_about_it_says_to_write_it():
    text = "Jornada;Local;Visitante;Resultado\n1;Bar Sol;La Peña;incomparecencia fuera"

    assert read_fixtures(text).fixtures[0].forfeit == (1,)


@pytest.mark.parametrize(
    "cell",
    [
        "1 de diciembre de 2026",
        "martes, 1 de diciembre del 2026 a las 19:30",
        "mar 1 dic 2026",
        "1.º de diciembre de 2026",
        "01-dic.-26",
    ],
)
def test_dates(cell):
    assert read_dates({cell: 1, "Mar 3 2026": 2}, None) == {
        cell: date(2026, 12, 1),
        "Mar 3 2026": date(2026, 3, 3),
    }


@pytest.mark.parametrize(("language", "line"), [("es", "Ana;0,5"), ("es-MX", "Ana,0.5")])
def test_an_export_suits_the_regions_excel_and_reads_back(language, line):
    rows = [(1, 1, "Ana", Fraction(1, 2)), (1, 1, "Peña, Luis", 2)]
    table = ExportTable("", ("round", "table", "player", "score"), rows)

    written = write_table(table, "csv", language=language).decode()

    assert line in written
    assert tables(written) == [(1, [(["Ana"], Fraction(1, 2)), (["Peña, Luis"], 2)])]


@pytest.mark.parametrize("names", [("Lopez", "Smith"), ("Tom Perez", "David")])
def test_a_list_of_two_players_is_not_taken_for_surname_and_name(names):
    text = f'Players,Scores\n"{", ".join(names)}","10, 8"'

    assert tables(text) == [(1, [([names[0]], 10), ([names[1]], 8)])]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Rival\nAda,Luis\nTom,", ["Ada", "Tom"]),
        ("Name,Local\nAda,yes\nTom,no", ["Ada", "Tom"]),
        ("Nombre,Socio\nAna,sí\nLuis,no", ["Ana", "Luis"]),
        ("Name,Member\nAda,yes\nTom,", ["Ada", "Tom"]),
        ("Name\nTom\nSuma", ["Tom", "Suma"]),
    ],
)
def test_a_spanish_word_or_a_yes_is_not_misread_in_a_list_of_people(text, names):
    assert [name for name, _surname in people(text)] == names
    assert lineups(text) == [[name] for name in names]


def test_a_capital_y_in_an_english_name_is_an_initial():
    assert split_partners("JOHN Y SMITH") == ["JOHN Y SMITH"]
