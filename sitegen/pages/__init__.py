"""Every entry as one OKF page. The export and the site are both made of these."""
