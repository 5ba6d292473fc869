"""`python -m moorline`."""

from moorline.cli import main

main()
