from django.apps import AppConfig
from django.utils import translation

from gameplugins.contract.text import use_translator


class LeagueConfig(AppConfig):
    name = "league"
    verbose_name = "Clubnight"

    def ready(self) -> None:
        use_translator(translation)
