"""The question about an attribute, and the list of its possible answers."""

from collections.abc import Sequence

from advisor.catalog import Column, Kind, Value
from advisor.catalog.semantics.topics import topic_named
from advisor.language.generation.feature_phrases import feature_of, lacking_values
from advisor.language.generation.labels import label_words, singular
from advisor.language.generation.number_phrases import number_question
from advisor.language.generation.phrases import join_words, value_words

_USUAL = "What {label} would you like: {examples}?"
_FULL_SET = 5  # of examples, after which there may be more


def question_words(column: Column, values: Sequence[Value]) -> str:
    """Word the question about a column, with `values` as examples if it takes any."""
    examples = [value_words(value, column.attribute) for value in values]
    if not column.is_graded and column.size > len(values) >= _FULL_SET:
        examples.append("another")
    return _template(column).replace("{examples}", join_words(examples)).replace(": ?", "?")


def _template(column: Column) -> str:
    attribute = column.attribute
    if attribute.question:
        return attribute.question
    if column.is_numeric:
        return number_question(attribute)
    if attribute.kind is Kind.YES_NO:
        return f"Should it {feature_of(attribute)}: yes, no or either way?"
    if lacking_values(attribute) is not None and "yes" in attribute.values:
        return f"Should it {feature_of(attribute)}: {{examples}}?"
    template = topic_named(attribute.meaning.topic).question or _USUAL
    label = label_words(attribute.label)
    return template.replace("{label}", label).replace("{one}", singular(label))


def options_answer(column: Column, values: Sequence[Value]) -> str:
    """Answer "what are the options?" with some of a column's values."""
    if not values:
        return f"I don't know the {label_words(column.attribute.label)} of any of these."
    words = join_words([value_words(value, column.attribute) for value in values], "and")
    if len(values) == 1:
        return f"The only choice is {words}."
    is_all = len(values) >= len(column.attribute.values)
    return f"The choices are {words}." if is_all else f"Some examples are {words}."
