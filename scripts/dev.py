"""What ./dev runs."""

import sys

from devtool.main import main

sys.exit(main(sys.argv[1:]))
