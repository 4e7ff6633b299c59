// `node compile.js FOLDER` replaces each module there with its bytecode for Pyodide's Python.

import { loadPyodide } from "pyodide";

// The same source gives the same bytes, which leave out the column of each instruction.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/packages", process.argv[2]);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

# Others lose their docstrings, which these read or build on.
WHOLE = ("highfive/", "numpy/", "standard/_pyodide/", "standard/pyodide/")
# This reads its own source, and without that imports what Pyodide lacks.
AS_SOURCE = ("anyio/__init__.py",)

for source in sorted(Path("/packages").rglob("*.py")):
    name = source.relative_to("/packages").as_posix()
    if name in AS_SOURCE:
        continue
    compile(
        source,
        source.with_suffix(".pyc"),
        name,
        doraise=True,
        optimize=0 if name.startswith(WHOLE) else 2,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
