import http.client
import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


def test_under_an_unknown_name_there_is_no_session_and_the_page_says_why(address):
    here = urlsplit(address)

    def open_session(name):
        line = socket.create_connection((here.hostname, here.port))
        with connect(f"ws://{name}/_stcore/stream", sock=line, origin=f"http://{name}") as session:
            return session.response.status_code

    assert open_session("localhost") == 101
    with pytest.raises(InvalidStatus, match="403"):
        open_session("other.invalid")
    server = http.client.HTTPConnection(here.netloc)
    server.request("GET", "/bleu", headers={"Host": "other.invalid", "Accept": "text/html"})
    assert "--allow-host NAME" in server.getresponse().read().decode()
