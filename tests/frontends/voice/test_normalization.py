import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.frontends.voice.normalization import normalize_for_speech


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("up to $1,200.", "up to 1,200 dollars."),
        ("$1 or €9.50", "1 dollar or 9.50 euros"),
        ("£15 to £30, or $15-30", "15 to 30 pounds, or 15 to 30 dollars"),
        ("< $15 or >$50", "under 15 dollars or over 50 dollars"),
        ("$ or $$$?", "1 dollar sign or 3 dollar signs?"),
        ("the phone is 510-555-0148.", "the phone is 5 1 0, 5 5 5, 0 1 4 8."),
        ("(510) 555-0148", "5 1 0, 5 5 5, 0 1 4 8"),
        ("+44 20 7946 0018", "4 4, 2 0, 7 9 4 6, 0 0 1 8"),
        ("in 94704", "in 9 4 7 0 4"),
        ("from 1990-1999, 2-4 players", "from 1990 to 1999, 2 to 4 players"),
        ("I know 19,000 rated 4.5.", "I know 19,000 rated 4.5."),
        ('16GB, 1 km, 3 mins, 13"', "16 gigabytes, 1 kilometre, 3 minutes, 13 inch"),
        ("5 great ones", "5 great ones"),
        ("Ladle at 1515 Bayview Rd.", "Ladle at 15 15 Bayview Road."),
        ("St Olaf at 1200 Elm St", "St Olaf at 1200 Elm Street"),
        ("It is https://www.example.org/menu?a=1.", "It is example dot org."),
        ("For you:\n1. Ladle\n2. Pot\nWhich?", "For you: Number 1: Ladle. Number 2: Pot. Which?"),
        ('Say "help". [[slnc 9000]]', "Say help. slnc 9000"),
    ],
)
def test_what_is_written_short_is_said_in_full(written, said):
    assert normalize_for_speech(written) == said


@given(st.text("[]<>$€ 1-,.GBkm\n"))
def test_no_markup_reaches_the_synthesiser(text):
    assert not set(normalize_for_speech(text)) & set("[]<>$€\n")
