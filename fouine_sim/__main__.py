from fouine_sim.cli import main

main()
