"""The site: pages as finished HTML, built by MkDocs or Zensical, or placed in a team's own docs."""
