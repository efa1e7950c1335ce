"""The users behind the numbers in a `Choices`, which the product itself never needs."""


def user_numbers(choices):
    """Return each user's number, by name, in order."""
    ids = choices._id_of.to_dict()
    return {user: number for number, user in enumerate(sorted(ids, key=ids.get))}
