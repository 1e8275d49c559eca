"""The temporal reader: which events answer a question about order."""
