"""The application as it runs under Pyodide, in a worker of the browser edition. See site/."""
