import pytest

from advisor import AdvisorError


def test_only_an_email_loses_its_capitals(chosen):
    assert chosen("user,item\nAnn@Example.com,1\nA2SUAM,2\n") == "ann@example.com:1 A2SUAM:2"


def test_what_cannot_name_a_user_is_left_out(read):
    found = read(f"user,item\nann,1\n{'x' * 201},2\nb\u200bob,3\nNULL,4\n")
    assert [each[:2] for each in found.left_out] == [("no user", 3)]


def test_ids_that_a_spreadsheet_rounded_are_refused(read):
    with pytest.raises(AdvisorError, match=r"line 2: .* rounded by a spreadsheet"):
        read("customer id,item\n5.51235E+12,1\n5.51235E+12,2\n")
