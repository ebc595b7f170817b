#!/usr/bin/env python
"""The same as `clubnight`, under the name that Django developers expect."""

from league.cli import main

if __name__ == "__main__":
    main()
