import pytest
from rich.cells import cell_len

from advisor.frontends.comparison import comparison_lines


def table(count, cell):
    return [["", *(f"Place{n}" for n in range(count))], ["Takes reservations", *[cell] * count]]


@pytest.mark.parametrize("width", [40, 79, 100])
@pytest.mark.parametrize("count", [2, 3, 4, 10])
def test_any_number_of_items_fits_and_no_word_is_cut(width, count):
    lines = comparison_lines(table(count, "Mediterranean, international and 寿司"), width)
    words = " ".join(lines).split()
    assert max(map(cell_len, lines)) <= width
    assert (words.count("Mediterranean,"), words.count("international")) == (count, count)
    assert [word for word in words if "Place" in word] == [f"Place{n}" for n in range(count)]


def test_a_cell_is_never_markup():
    assert comparison_lines(table(2, "[red]:smile:[/]"))[1].count("[red]:smile:[/]") == 2


def test_names_alone_make_no_table():
    assert comparison_lines([["", "Lotus", "Roma"]]) == []
