"""Character sheets. `read` is the way in, and `write` the way out.

`exact` reads our own formats, and `guess` what people type. Adventures are read with the same
`markdown`, `markup` and `editions`, and hand their characters' lines to `read`.
"""
