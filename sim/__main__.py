"""`python -m sim` is `talus`."""

from sim.cli import main

main()
