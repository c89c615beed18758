"""Run the engine under every fault, and check its promises."""
