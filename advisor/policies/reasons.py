"""Why a built-in policy made its move. The language layer has the words for each."""

from enum import StrEnum


class Reason(StrEnum):
    """The built-in values of a move's `reason`. Any other text is said after "because"."""

    LEAST_WEIGHT = "least_weight"
    MOST_WEIGHT = "most_weight"
    AT_RANDOM = "at_random"
    FREES_MOST = "frees_most"
    SPLITS_BEST = "splits_best"
    SMALLEST_LOSS = "smallest_loss"
    WORDS_VARY = "words_vary"
    CHOSEN_BEFORE = "chosen_before"
    FEW_LEFT = "few_left"
    NO_GOOD_QUESTION = "no_good_question"
    IN_DOUBT = "in_doubt"
    # Stored conversations may give these two.
    USUAL_WISHES = "usual_wishes"
    STILL_LEARNING = "still_learning"

    def with_share(self, share: float) -> str:
        """Return the reason with the percentage that it rests on.

        >>> Reason.IN_DOUBT.with_share(0.4)
        'in_doubt:40%'
        """
        return f"{self}:{share:.0%}"
