from sawbones.cli import main

main()
