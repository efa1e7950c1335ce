"""The rule for what is a valid user name."""

LONGEST_USER_NAME = 200


def is_user_name(text: str) -> bool:
    """Return whether a text can be a user's name: short, not blank, and safe to print."""
    return bool(text.strip()) and text.isprintable() and len(text) <= LONGEST_USER_NAME
