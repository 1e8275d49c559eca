"""Decoding, sentences, words, tokens and windows, all with offsets into the document."""
