from wiremark.cli import main

main()
