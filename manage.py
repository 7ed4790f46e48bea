#!/usr/bin/env python
from trailboss.cli import main

if __name__ == "__main__":
    main()
