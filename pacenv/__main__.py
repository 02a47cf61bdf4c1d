import sys

from pacenv.cli import main

sys.exit(main())
