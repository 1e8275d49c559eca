"""What is known of a case: mentions, claims about them, the solver and its entries."""
