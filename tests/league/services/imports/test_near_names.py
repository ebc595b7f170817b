from league.services.imports.near_names import near_names


def test_a_surname_that_is_cut_short_or_longer_is_offered_for_the_same_first_name():
    members = ["Anna Bosch", "Piet Jans", "Mei Li", "Table 100"]
    new = [
        "Anna Bos",
        "Piet Janssen",
        "Piet",
        "Kees Bos",
        "Anna Boschman-Smit",
        "Mei Ling",
        "Table 10022",
    ]

    found = near_names(dict.fromkeys(new, 1), members)

    assert {each.name: each.members for each in found} == {
        "Anna Bos": ("Anna Bosch",),
        "Piet Janssen": ("Piet Jans",),
        "Piet": ("Piet Jans",),
    }
