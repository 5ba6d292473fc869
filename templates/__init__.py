"""Page templates, the site's CSS and JavaScript, and scaffolds."""
