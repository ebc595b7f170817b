from gameplugins.contract import Game, Hand, Options
from league.engine.counters import counted_on


class Deal(Hand):
    tricks: tuple[int, ...]
    slams: tuple[int, ...] = ()


class Whist(Game):
    hand_type = Deal

    def score_hand(self, options, hand):
        return hand.tricks

    def counters(self, options):
        return {"slams": "Slams"}


def test_a_plugin_counts_a_field_of_its_hands_by_naming_it():
    slam = {"tricks": [13, 0], "slams": [1, 0]}
    written = {"hands": [slam, {"tricks": [6, 7]}, slam]}

    assert counted_on(Whist(), Options(), written, sides=2) == {"slams": (2, 0)}
