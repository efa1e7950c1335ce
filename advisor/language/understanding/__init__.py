"""Natural-language understanding: an utterance and its context in, user moves out.

`interpreter` has the protocol that every interpreter follows, and `context` what it is told of
the conversation. The rest is the built-in interpreter, whose stages `pipeline` runs in order:

    memory    reads talk about what the advisor remembers, and takes it out of the text
    tokens    text -> tokens, with numerals read and typos corrected
    readings  tokens -> scored readings of each span, of which the best are chosen
    scope     readings -> clauses of terms, each wanted, refused, given up or asked about
    acts      clauses -> moves

The stages look words up in `lexicon`, and `trace` records their steps for `advisor parse`.

For "cheap, but not Thai", the readings are a price and a cuisine; the scope of "not" refuses the
cuisine; and the moves are a constraint on each.
"""
