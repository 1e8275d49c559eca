"""Questions about a case: a question becomes a typed query once, and the query an answer."""
