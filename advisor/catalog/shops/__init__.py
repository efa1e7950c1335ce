"""Tables of things for sale: variants, drafts, stock, sale prices and the owner's own columns."""
