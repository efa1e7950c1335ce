import pytest

from advisor import Catalog
from advisor.frontends.web.links import image_of, links_in, map_link


@pytest.mark.parametrize(
    ("cell", "links"),
    [
        ("https://www.inn.example/a?b=1,2", [("inn.example", "https://www.inn.example/a?b=1,2")]),
        ("www.inn.example", [("inn.example", "https://www.inn.example")]),
        (
            "http://a.example; http://b.example",
            [(h, f"http://{h}") for h in ("a.example", "b.example")],
        ),
        ("https://bank.example@inn.example", [("inn.example", "https://bank.example@inn.example")]),
        ("https://inn.example\\@bank.example", []),
        ("javascript:alert(1)", []),
        ("javascript://inn.example/%0aalert(1)", []),
        ("data:text/html,hello", []),
        ("//inn.example", []),
        ("http://[", []),
        ("ask at the door", []),
    ],
)
def test_only_a_web_address_is_a_link_and_its_label_is_its_true_host(cell, links):
    assert [(link.label, link.url) for link in links_in(cell, "website", "url")] == links


@pytest.mark.parametrize(
    ("cell", "urls"),
    [
        ("+44 (0)20 7946 0000", ["tel:+442079460000"]),
        ("(415) 555-0101; 555-0102", ["tel:4155550101", "tel:5550102"]),
        ("555-0101 ext. 12", []),
        ("12", []),
    ],
)
def test_a_phone_number_is_a_link_only_if_it_can_be_dialled(cell, urls):
    assert [link.url for link in links_in(cell, "phone", "phone")] == urls


def test_a_fax_is_not_for_calling():
    assert links_in("555-0101", "phone", "fax number") == []


def test_only_a_web_address_is_a_picture():
    images = "https://a.example/1.png", "data:image/png;base64,AA", "1.png"
    catalog = Catalog.from_records(
        {"name": f"Tent {n}", "colour": "red" if n else "blue", "image": image}
        for n, image in enumerate(images)
    )
    assert list(map(image_of, catalog)) == ["https://a.example/1.png", None, None]


def test_without_coordinates_the_map_looks_for_the_address_in_its_town(village):
    url = map_link(village.item("1"), "1 Quay Road", village).url
    assert url == "https://www.openstreetmap.org/search?query=1%20Quay%20Road%2C%20Oakland"
    assert map_link(village.item("1"), "", village) is None
