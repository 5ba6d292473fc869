"""Knowledge as pages: the OKF export and the site."""
