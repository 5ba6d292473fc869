"""`python -m moorline`."""

import os
import sys

# The working folder is the repository being checked: its own `click/` or `yaml/` must not be run.
if sys.path and sys.path[0] == os.getcwd():
    del sys.path[0]

from moorline.cli import main

main()
