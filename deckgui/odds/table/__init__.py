"""The cards on the table as a deal, and what the question says of them."""
