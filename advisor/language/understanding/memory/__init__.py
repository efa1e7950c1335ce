"""Talk about what the advisor remembers: "remember that I'm vegan", "the same as last time".

This stage runs first. It takes the raw text, and gives the moves about memory together with the
text that is left, which the other stages read as usual.

    cues             `MemoryCue`
    scanner          `Scanner`, which finds cues and consumes tokens
    rules            the rules, in order
    erasure          "forget me", "forget that"
    standing_rules   making and withdrawing a standing rule
    earlier_choices  asking about, rating and repeating earlier choices
"""
