"""The example game, as a base for plugins with one deliberate fault each."""

from dataclasses import replace

from pydantic import Field

from examples.cucumber.clubnight_cucumber import Cucumber
from examples.cucumber.clubnight_cucumber.rules import CucumberPlay
from examples.cucumber.clubnight_cucumber.scoring import CucumberOptions


class ShortMatch(CucumberOptions):
    target: int = Field(default=20, ge=20, le=20)
    hand_size: int = Field(default=3, ge=3, le=3)


class SoundPlay(CucumberPlay):
    def load(self, stored):
        return replace(super().load(stored), options=ShortMatch())


SOUND = SoundPlay()


def game_with(**members):
    return type("Broken", (Cucumber,), {"options_type": ShortMatch, "play": SOUND, **members})()


def play_with(**members):
    return game_with(play=type("BrokenPlay", (SoundPlay,), members)())
