"""SmolLM2's tokenizer by itself, so that the lesson on BPE needs no large download."""
