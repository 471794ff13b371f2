from kithnet.cli import main

main()
