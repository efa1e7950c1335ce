"""Dialogue acts: the rules that turn clauses into user moves.

This stage takes a `Parse`: clauses whose terms have their stances. It gives the moves. A rule is
a generator of moves that can see those of earlier rules; `pipeline.py` lists the rules in order.

Wishes about attributes
    hard_wishes, soft_wishes    constraints that filter, and those that rank
    dont_cares                  "any price", "forget the cuisine"
    time_and_place              opening hours and nearness
    constraints, levels         a term, or a level such as "cheap", as a constraint
    merging                     two constraints on one attribute as one

Wishes about the items' text
    descriptions                the free text that filters, and what could not be found
    soft_descriptions           the free text that ranks
    search_clauses              which clauses have such wishes
    text_wishes, phrase_search  free text as phrases, and the items that have them

Answers
    answers                     to a question, a suggestion or a proposed relaxation
    offer_answers, named_items  to an offer, and about items by name or position
    acceptance                  whether an utterance takes an item
    whole_replies               replies that are read as a whole
    all_options                 replies about an offer and its alternatives together

Questions and commands
    requests                    questions and critiques about an item or a column
    column_questions            a column's name with no value
    critiques, comparisons      "cheaper", "the cheapest"; "which is cheaper?"
    commands                    undo, start over, why, help, lists, goodbye
    fallback                    when no other rule fired
"""
