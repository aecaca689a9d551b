import sys

from tui_erm.cli import main

if __name__ == "__main__":
    sys.exit(main())
