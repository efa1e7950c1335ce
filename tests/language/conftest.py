import pytest

from advisor import Advisor, Catalog
from advisor.moves import Constraint

LAPTOPS = """\
name,brand,price,ram,weight (kg),screen size [in],rating,touchscreen,condition,ports
Aero One,Norvik,"$1,200",16GB,1.2,13.3,4.5,yes,new,USB-C; HDMI
Aero Two,Norvik,$950,8GB,1.4,14,4.1,no,like new,USB-C
Brick Nine,Tallis,$450,4GB,2.6,17,3.2,no,fair,HDMI; Ethernet
Brick Ten,Tallis,$700,8GB,2.4,15.6,3.9,yes,good,HDMI; Ethernet; USB-C
Quill Pro,Ostrom,"$2,400",32GB,1.8,16,4.8,no,new,USB-C; Card Reader
Quill Mini,Ostrom,$800,8GB,0.9,11.6,4,yes,good,USB-C
"""
BISTROS = """\
name,cuisine,price,food,service,serves_alcohol,wifi,parking,features,phone
Alder House,French,over $50,Excellent,Excellent,yes,no,valet,Dining Outdoors; Wheelchair Access,1
Birch Room,Sushi,$30-$50,Good,Excellent,yes,yes,street,Weekend Brunch,2
Cedar Hut,Japanese,below $15,Fair,Good,no,yes,none,Dining Outdoors,3
Damson Yard,American (New),$15-$30,Extraordinary,Fair,no,no,free,Wheelchair Access,4
"""


def brief(move):
    """A move in a few words, such as "cuisine = Thai | Greek" or "ask_detail phone"."""
    if not isinstance(move, Constraint):
        plain = move.to_dict()
        plain.pop("choices", None)
        return " ".join(key if value is True else str(value) for key, value in plain.items())
    signs = {
        "=": " | ".join(map(str, move.any_of)),
        "has": " & ".join(move.all_of),
        "not": " | ".join(map(str, move.none_of)),
        ">=": move.min,
        "<=": move.max,
    }
    parts = [f"{sign} {value}" for sign, value in signs.items() if value not in ("", None)]
    return " ".join(
        [
            move.attribute,
            *parts,
            *["also"] * move.also,
            *["always"] * move.always,
            *["soft"] * move.soft,
        ]
    )


@pytest.fixture(scope="session")
def advisors(village, tmp_path_factory):
    folder = tmp_path_factory.mktemp("language")
    catalogs = {"village": village}
    for name, text in {"laptops": LAPTOPS, "bistros": BISTROS}.items():
        (folder / f"{name}.csv").write_text(text)
        catalogs[name] = Catalog.load(folder / f"{name}.csv")
    return {name: Advisor(catalog, policy="paper") for name, catalog in catalogs.items()}


@pytest.fixture(scope="session")
def heard(advisors):
    def heard(text, after=None, catalog="village"):
        return "; ".join(sorted(map(brief, advisors[catalog].understand(text, after=after))))

    return heard
