import math

import pytest

from advisor import Advisor, AdvisorError, Catalog


def test_distances_are_along_the_earths_surface_and_can_be_spoken_of():
    spots = [
        ("Here", 60, 10.001),
        ("North", 60.01, 10),
        ("Far", 61, 10),
        ("Lost", 0, 0),
        ("East", 60, 10.1),
    ]
    catalog = Catalog.from_records({"name": n, "lat": a, "lon": b} for n, a, b in spots).near(
        60, 10
    )
    assert catalog.item("Far").values["distance from here"] == pytest.approx(
        6371 * math.pi / 180, abs=0.01
    )
    chat = Advisor(catalog).start("ann")
    chat.say("within 2 km")
    assert {item.name for item in chat.matches()} == {"Here", "North"}
    assert chat.say("closer than North").item.name == "Here"


def test_distances_need_coordinates(village):
    with pytest.raises(AdvisorError, match="named latitude"):
        village.near(60, 10)
