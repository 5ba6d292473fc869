"""The site's pages for courses, quizzes, the generated tour and the roster."""
