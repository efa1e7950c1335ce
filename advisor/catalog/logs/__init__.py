"""Reading the headers and the times of ratings, orders and other logs."""
