from highfive.cli import main

main()
