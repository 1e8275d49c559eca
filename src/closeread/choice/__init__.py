"""The choice reader: multiple-choice and fill-the-blank questions."""
