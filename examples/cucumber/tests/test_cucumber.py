from clubnight_cucumber import Cucumber

from gameplugins.testing import check_game


def test_cucumber_keeps_the_contract():
    check_game(Cucumber())
