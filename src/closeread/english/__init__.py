"""What rules can tell of an English sentence without a parser: clauses, tense and negation."""
