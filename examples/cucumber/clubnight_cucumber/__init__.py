from gameplugins.hookspecs import hookimpl

from .rules import CucumberPlay
from .scoring import CucumberScoring


class Cucumber(CucumberScoring):
    play = CucumberPlay()


@hookimpl
def clubnight_games() -> list[Cucumber]:
    return [Cucumber()]
