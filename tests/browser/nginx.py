"""A real nginx on loopback: one that buffers the stream under a sub-path, or a club's."""

import re
import shutil
import socket
import time
from contextlib import contextmanager

from tests.browser.programs import needed, running
from tests.support import ROOT

SUB_PATH = "/games/friday"
_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path body;
  proxy_temp_path proxy;
  fastcgi_temp_path fastcgi;
  scgi_temp_path scgi;
  uwsgi_temp_path uwsgi;
  server {{
    listen 127.0.0.1:{port};
{locations}
  }}
}}
"""
_BUFFERING = """
    location {sub_path}/ {{
      proxy_pass {upstream}/;
      proxy_ignore_headers X-Accel-Buffering;
      proxy_buffer_size {buffer};
      proxy_buffers 8 {buffer};
    }}
    location / {{
      return 404;
    }}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def nginx(folder, port, upstream, buffer):
    """It lets a response through only as each `buffer`, such as "4k", fills."""
    locations = _BUFFERING.format(sub_path=SUB_PATH, upstream=upstream, buffer=buffer)
    return _running(folder, port, locations)


def club_nginx(folder, port, upstream):
    """It has the `location` that the manual gives a club."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (location,) = re.findall(r"```nginx\n(.*?)```", manual, re.S)
    return _running(folder, port, location.replace("http://127.0.0.1:8555", upstream))


@contextmanager
def _running(folder, port, locations):
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    program = needed(path, "this test needs nginx on PATH")
    config = folder / "nginx.conf"
    config.write_text(_CONFIG.format(port=port, locations=locations))
    with running([program, "-p", folder, "-c", config, "-e", "stderr"]) as process:
        while not (folder / "nginx.pid").exists():  # written once it listens
            assert process.poll() is None, "nginx did not start"
            time.sleep(0.02)
        yield
