"""Lessons, quizzes and learning paths."""
