"""`python -m zelig` is the `zelig` command."""

from zelig.cli.main import main

main()
