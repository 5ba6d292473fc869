"""Readers turn one file's bytes into a document. They are pure, so results are cached."""
