"""The lexicon: what phrases can mean in one catalog.

It is built from the catalog and from the word lists in data/words, when the first utterance is
read. The readings stage gives it a phrase, and gets the senses that the phrase can have.

    lexicon       `Lexicon`, which holds the tables below
    senses        the things that a phrase can mean: values, a range, a column, an item…
    phrases       the word lists' notation, and `PhraseTable`
    cues          phrases that steer the conversation: "not", "thanks", "start over"
    column_words  phrases about columns: "price", "cheap", "cheaper"
    value_finder  a column's values, by their words
    item_names    items, by their names
    thesaurus     synonyms, and broader and narrower terms
    units         units of measure, and the amounts inside values
"""
