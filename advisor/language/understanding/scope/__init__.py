"""Clauses and scope: how far each "not", "don't care", "ideally" and question reaches.

This stage takes the chosen readings of an utterance. It gives clauses of terms, in which each
term has a stance: the user wants it, refuses it, does not care about it, or asks about it.

    terms           `Term` and `Stance`
    chunking        readings, and the words between them, to terms
    clauses         terms to clauses
    rules           the scope rules, in order; they use the modules below
    negation        the scope of "not"
    dont_care       the scope of "I don't care", "forget" and "any"
    item_questions  "is it cheap?" as against "is there a cheap one?"
    complaints      remarks that turn an item down
    segments        whether a segment is a question, and whether it mentions an item
"""
