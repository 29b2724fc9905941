from logwatch.cli import main

main(prog_name="logwatch")
