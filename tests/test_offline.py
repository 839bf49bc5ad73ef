import os
import subprocess
import sys

from desktop_app.errors import explain

SEALED = """
import socket, subprocess, sys
from desktop_app.offline import seal
seal()
assert not {"onnxruntime", "llama_cpp", "tokenizers"} & set(sys.modules)
for family in (socket.AF_INET, socket.AF_INET6):
    try:
        socket.socket(family)
    except PermissionError:
        print("denied")
socket.socket(socket.AF_UNIX).close()
child = subprocess.run([sys.executable, "-c", "import socket; socket.socket()"], capture_output=True)
print(child.returncode)
"""

# Any try at an IP socket kills the process, so a library's telemetry cannot fail quietly.
WATCHED = """
import socket, pyseccomp as seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
for family in (socket.AF_INET, socket.AF_INET6):
    rules.add_rule(seccomp.KILL_PROCESS, "socket", seccomp.Arg(0, seccomp.EQ, family))
rules.load()
from desktop_app.notes.drafting import draft
from desktop_app.transcripts.load import load_text
from desktop_app.workflows.models import Models
from tests.fiction import SESSION, WRITER
assert len(list(draft(load_text(SESSION), Models(WRITER)))) > 1
"""


def test_the_kernel_denies_ip_sockets_before_any_model_library_loads():
    code = "import desktop_app.cli.main\n" + SEALED
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "denied",
        "denied",
        "1",
    ]


def test_drafting_tries_no_connection_writes_no_file_and_prints_nothing(tmp_path):
    # Only these: libraries fall silent when they see CI or the like.
    bare = {
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
        "STILLROOM_MODELS": os.environ["STILLROOM_MODELS"],
    }
    alone = ["unshare", "--map-root-user", "--net"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        alone = []  # the filter still lets nothing out
    ran = subprocess.run([*alone, sys.executable, "-c", WATCHED], env=bare, capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")
    assert list(tmp_path.iterdir()) == []


def test_an_unexpected_error_is_reported_without_its_text():
    try:
        int("what the client said")
    except ValueError as error:
        message = explain(error)
    assert "ValueError at test_offline.py" in message
    assert "client" not in message
