"""Moorline ties what a repository knows to its code."""

__version__ = "0.1.0"
