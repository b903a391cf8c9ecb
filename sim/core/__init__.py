"""What every game shares: kernels, random streams, knobs, and the game and policy contracts."""
