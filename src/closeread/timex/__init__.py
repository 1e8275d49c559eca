"""Time expressions: their grammar, zones and meaning in context. It knows no event or model."""
