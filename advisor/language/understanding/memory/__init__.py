"""Talk about what the advisor remembers. It is read first, and then cut out of the line."""
