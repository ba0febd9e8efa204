"""1.13.1 behaviour for names outside the input pipeline."""
