"""SmolLM2-360M-Instruct, a larger chat model that a host may add."""
