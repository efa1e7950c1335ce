import pytest

from advisor import Advisor, Catalog

GAMES = """\
name,Min Players,Max Players,Min Age,Year Published,Price,Cooperative,Tax Class,Image,Description
Harbour Lights,2,4,6,2019,€20,yes,a,https://example.org/1.png,"Keep the lamps lit. Players guide \
small fishing boats through a winter storm before the tide turns against them."
Tin Robots,1,2,10,2015,€35,no,b,https://example.org/2.png,"Build clockwork robots from scrap and \
send them into a dusty arena, where only the sturdiest survives the night."
Moss,3,8,8,2021,€12.50,no,a,https://example.org/3.png,"A quiet drawing game about growing a \
garden on old stones, with snails that wander over everything you plant."
Salt Road,2,6,12,2008,€48,,b,https://example.org/4.png,"Lead camels across the desert, trade salt \
for gold, and reach the coast before a sand storm buries the road."
"""


@pytest.fixture
def games(load):
    return load(GAMES, "games.csv")


@pytest.fixture
def talk(games):
    """A conversation about four games."""
    return Advisor(games).start("ann")


@pytest.fixture(scope="session")
def table():
    """A catalog of one column with the given cells."""

    def table(header, cells):
        records = [{"name": f"Thing {at}", header: cell} for at, cell in enumerate(cells)]
        return Catalog.from_records(records, attributes=[header], schema={"noun": "thing"})

    return table
