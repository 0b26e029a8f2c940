from okeyserver.cli import main

main()
