import sys

from closeread.cli.main import main

sys.exit(main())
