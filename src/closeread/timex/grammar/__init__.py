"""The wording of time expressions: named rules that read what the words alone say."""
