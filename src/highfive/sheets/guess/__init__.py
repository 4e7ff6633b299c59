"""Reading what people type, where the layout and the meaning have to be worked out."""
