"""The papers' tables, trained and scored by one command each."""
