"""Roll Six Again: two games for one box of five dice, 55 number cards and a sand timer."""

from typing import Any

from gameplugins.contract import Game
from gameplugins.hookspecs import hookimpl
from gameplugins.roll_six_again.game import RollSixAgain1, RollSixAgain2


@hookimpl
def clubnight_games() -> list[Game[Any, Any]]:
    return [RollSixAgain1(), RollSixAgain2()]
