"""Invented people."""

from league.models import Club, Player
from league.queries.access import SYSTEM
from league.services.players import PlayerDetails, add_players

STRONG = (
    "Ada Okafor",
    "Bram van der Velde",
    "Carmen Ibarra",
    "Dewi Santoso",
    "Farid El Amrani",
    "Greet Hoekstra",
    "Hiro Tanabe",
    "Ingrid Solheim",
    "Joël Pinas",
    "Luis Peña",
    "Mei Tan",
    "Noor de Ruiter",
)
CASUAL = (
    "Olek Wrona",
    "Priya Raman",
    "Quinten ter Horst",
    "Rosa Martina",
    "Selim Yıldız",
    "Tom O'Neill",
    "Ursula Brandt",
    "Vera Kovač",
    "Wim Koster",
    "Xenia Pappas",
    "Yaw Boateng",
    "Zoë de Graaf",
)
VISITORS = (
    "Amaia Etxeberria",
    "Kwame Asante",
    "Lotte Vermeer",
    "Mateo Quiroga",
    "Sanne Bosch",
    "Tariq Haddad",
    "Elif Demir",
)


def add_roster(club: Club) -> None:
    add_players(club, [PlayerDetails(name) for name in STRONG + CASUAL], by=SYSTEM)


def is_strong(player: Player | None) -> bool:
    return player is not None and player.name in STRONG
