"""What the text round an expression says of it: its role, its clause, the day being told."""
