"""Plain questions, put to an instruction-tuned model."""
