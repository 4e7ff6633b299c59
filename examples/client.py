"""Joins a table and rolls once: `python examples/client.py URL CODE`."""

import json
import sys
import uuid
from typing import Any
from urllib.request import Request, urlopen

url, code = sys.argv[1:]


def post(path: str, token: str = "", **body: object) -> Any:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = json.dumps({"id": str(uuid.uuid4()), **body}).encode()
    with urlopen(Request(f"{url}/api/{path}", data, headers)) as response:
        return json.load(response)


token = post("join", code=code, name="Robot")["token"]
reply = post("actions", token, type="roll", rating="3 +1", label="Leap")
print(reply["entries"][0]["text"])
