"""The agents of a project."""
