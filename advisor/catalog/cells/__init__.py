"""Reading cells that hold more than a plain value: lists, dicts, floors and dates."""
