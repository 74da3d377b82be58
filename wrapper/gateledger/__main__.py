from gateledger.cli.main import main

main(prog_name="gateledger")
