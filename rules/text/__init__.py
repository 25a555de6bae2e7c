"""Reading what people type, and the parts that Umpire's own sentences are made of."""
