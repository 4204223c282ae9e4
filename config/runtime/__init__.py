"""The parts that `serve` runs together, and that `web`, `worker` and `beat` run apart."""
