"""A duel of whole conversations: two policies take turns at talking to each user."""
