"""Text, YAML and frontmatter as people save them: reading with line numbers, careful edits."""
