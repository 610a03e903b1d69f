"""The recipe of docs/hosting.md on loopback. The lab is at 127.0.0.1, and the course's site at localhost."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.browser.server import free_port, serving, wait_until_answering
from tests.support import ROOT, missing


def nginx_settings(folder, ports):
    plain, secure, course, first, second = ports
    recipe = (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8")
    for written, here in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "course.example.edu": f"localhost:{course}",
        ":8501": f":{first}",
        ":8502": f":{second}",
        "/etc/letsencrypt/live/lab.example.edu": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        recipe = recipe.replace(written, here)
    spools = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    frame = f"<iframe src='https://127.0.0.1:{secure}/lab/corpus?source=upload&embed=true' width=1200 height=700>"
    return f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        error_log {folder}/error.log info;
        http {{
            access_log {folder}/access.log; {spools}
            {recipe}
            server {{
                listen 127.0.0.1:{course} ssl;
                ssl_certificate {folder}/fullchain.pem; ssl_certificate_key {folder}/privkey.pem;
                default_type text/html; return 200 "{frame}</iframe>";
            }}
        }}"""


@contextmanager
def hosted(folder, database):
    """Every log is a file in the folder."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        missing("nginx is not installed")
    ports = [free_port() for _ in range(5)]
    (folder / "nginx.conf").write_text(nginx_settings(folder, ports), encoding="utf-8")
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *certificate.split(), *names], cwd=folder, check=True, capture_output=True)

    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    options = re.search(r"metrics-lab serve (.*) --port 8501", manual)[1].split()
    exported = dict(re.findall(r"export (\w+)=(.*)", manual)) | {"METRICS_LAB_DATABASE": database}
    lab = f"https://127.0.0.1:{ports[1]}/lab"
    with ExitStack() as running:
        log = running.enter_context((folder / "replicas.log").open("w"))
        same = {"path": "/lab", "env": os.environ | exported, "stdout": log, "stderr": log}
        replicas = {port: running.enter_context(serving(*options, port=port, **same))[1] for port in ports[3:]}
        proxy = running.enter_context(subprocess.Popen([nginx, "-c", folder / "nginx.conf", "-e", "stderr"]))
        running.callback(proxy.kill)
        wait_until_answering(lab, proxy, context=ssl.create_default_context(cafile=folder / "fullchain.pem"))
        yield SimpleNamespace(lab=lab, course=f"https://localhost:{ports[2]}", plain_port=ports[0], replicas=replicas)
