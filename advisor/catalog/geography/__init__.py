"""Where items are: coordinates, time zones, streets and distances."""
