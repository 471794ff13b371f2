"""Speed, memory and fidelity beside the peers: run `python -m benchmarks`."""
