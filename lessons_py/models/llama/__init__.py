"""Any checkpoint of the Llama family, run by the course's functions."""
