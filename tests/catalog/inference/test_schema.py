import pytest

from advisor import Advisor, AdvisorError
from advisor.catalog.schema.files import schema_to_dict
from advisor.catalog.semantics.meaning import Meaning


def test_a_schema_sets_roles_orders_wording_weights_and_the_noun(column):
    tea = {"order": ["sencha", "gyokuro"], "label": "leaf", "question": "Which leaf?", "weight": 2}
    chat = Advisor(
        column(["gyokuro", "sencha"], schema={"noun": "tea", "columns": {"X": tea}}), policy="paper"
    ).start("ann")
    assert chat.reply.text == "Which leaf?"
    assert chat.say("sencha or better").text.startswith(
        "I know 60 teas with sencha or gyokuro leaf."
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "number"}, '"low" in the column "x" is not a number'),
        ({"order": ["low"]}, '"odd" in the column "x" is not in the column\'s order'),
        ({"kind": "yes_no"}, "is not in the column's order"),
        ({"role": "aks"}, "role must be one of"),
        ({"wieght": 2}, 'Did you mean "weight"'),
        ({"weight": -1}, "above 0"),
        ({"synonyms": {"lwo": ["little"]}}, 'Did you mean "low"'),
    ],
)
def test_a_schema_that_does_not_fit_is_refused(column, keys, message):
    with pytest.raises(AdvisorError, match=message):
        column(["low", "odd"], schema={"columns": {"x": keys}})


def test_a_written_schema_reads_back_the_same(table):
    columns = {
        "price": [30, 45, 60],
        "cost": [10, 20],
        "listed_in": ["Dramas", "Comedy", "Horror", "War", "Crime"],
        "min_age": [6, 12],
        "release_date": ["2001-05-04", "2019-11-30"],
        "url": ["https://example.org/a", "https://example.org/b"],
    }
    schema = table(columns).contents.schema
    again = table(columns, schema=schema_to_dict(schema)).contents.schema
    assert again == schema
    assert list(again.columns) == list(schema.columns)


def test_a_stated_meaning_stands(column):
    stated = {"topic": "rating", "better": "less"}
    meaning = column([1, 2], schema={"columns": {"x": stated}}).attributes[0].meaning
    assert meaning == Meaning("rating", "rating", "less", main=True)
