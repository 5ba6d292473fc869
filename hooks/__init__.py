"""Moorline inside git, coding agents and GitHub."""
