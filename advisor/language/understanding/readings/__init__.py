"""The stage that decides what each span of an utterance means.

A span is a run of tokens, and a reading is one candidate interpretation of it. In "cheap Thai for
4", "Thai" may be a cuisine or a word of a name, and "4" a party size, a rating or a price.

1. `Utterance` tokenises the text, looks its phrases up in the lexicon, and splits it into segments,
   so that a request can be told from the story around it.
2. `propose_readings` calls every proposer. A proposer is a function, named `propose_...`, that
   yields the readings of one sort. Readings may overlap and contradict each other.
3. Each `Reading` carries `Evidence`, and its score is the sum of the evidence's weights. All the
   weights are in `evidence.py`.
4. `choose_readings` keeps the readings, none overlapping, with the highest total score. Later
   stages turn those into moves: a sure reading filters, and a likely one only ranks.

    values/     values and words that items have: "Thai", "star wars", "on a diet"
    columns/    names of columns, levels and degrees: "parking", "cheap", "the most seats"
    numbers/    quantities: "under $20", "for my 6 year old"
    times/      when to be open: "on Sunday at 1pm"
    places/     where to be: "in Paris", "within 500 m of Court Street"
    items/      references to items: "the second one", "Blue Lantern"
    scoring/    the evidence that proposers share, and the choice among readings

`cues.py` proposes the words that steer the conversation, and `not_in_catalog.py` the wishes that
the catalog cannot meet. `advisor parse LINE` prints a line's readings with their evidence.
"""
