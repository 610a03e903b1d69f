"""Against a stand-in for the hub, on loopback."""

import errno
import os
import socket
import subprocess
import sys

import pytest

import metrics_core as mc
from metrics_core.downloads import downloader, hub
from tests.stand_in_hub import WEIGHTS


def test_older_weights_are_taken_where_there_are_no_others_and_code_never(stand_in):
    names = {path.name for path in hub.fetch("older/model").iterdir()}
    assert names == {"config.json", "tokenizer_config.json", "source.spm", "pytorch_model.bin"}


@pytest.mark.parametrize(
    ("name", "cause"), [("gated/model", "is gated"), ("absent/model", "no folder or public"), ("gguf/model", "lacks")]
)
def test_a_model_that_cannot_be_had_says_why(stand_in, name, cause):
    with pytest.raises(mc.InputError, match=cause):
        hub.fetch(name)
    assert stand_in.sent == []


def test_a_cut_download_is_not_taken_for_a_model_and_can_be_tried_again(stand_in):
    with pytest.raises(mc.InputError, match="cut off"):
        hub.fetch("cut/model")
    assert hub.local_copy("cut/model") is None
    stand_in.is_mended = True
    folder = hub.fetch("cut/model")
    assert (folder / "model.safetensors").read_bytes() == WEIGHTS and "pytorch_model.bin" not in stand_in.sent
    (folder / "config.json").unlink()
    assert hub.local_copy("cut/model") is None


def test_a_stalled_download_is_given_up_and_leaves_nothing_behind(stand_in, monkeypatch, tmp_path):
    def lose_patience_halfway(share):
        if share > 0.5:
            monkeypatch.setattr(hub, "SECONDS_OF_SILENCE", 0.1)

    with pytest.raises(mc.InputError, match="stalled"):
        hub.download("stalled/model", progress=lose_patience_halfway)
    assert stand_in.hung_up.wait(30) and not list(tmp_path.rglob("*.incomplete"))


def stalled_in_another_process(stand_in, tmp_path):
    program = [sys.executable, "-c", "from metrics_core.downloads import hub; hub.fetch('stalled/model')"]
    settings = {"HF_ENDPOINT": stand_in.address, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_DOWNLOAD_TIMEOUT": "300"}
    return subprocess.Popen(program, env=os.environ | settings)


def test_a_download_ends_with_the_server_that_began_it(stand_in, tmp_path):
    with stalled_in_another_process(stand_in, tmp_path) as server:
        assert stand_in.stalling.wait(60)
        server.kill()
    assert stand_in.hung_up.wait(30)


def test_one_who_gives_up_leaves_another_process_its_download(stand_in, tmp_path):
    def give_up_halfway(share):
        if share > 0.5:
            raise InterruptedError

    with stalled_in_another_process(stand_in, tmp_path) as other:
        try:
            assert stand_in.stalling.wait(60)
            with pytest.raises(InterruptedError):
                hub.download("stalled/model", progress=give_up_halfway)
            assert list(tmp_path.rglob("*.incomplete")) and stand_in.sent.count("model.safetensors") == 1
        finally:
            other.kill()


def test_a_hub_that_is_out_of_reach_or_silent_says_so(monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(mc.InputError, match="internet connection"):
            hub.download("some/model")
        silent.listen()
        monkeypatch.setattr(hub, "SECONDS_OF_SILENCE", 0.2)
        with pytest.raises(mc.InputError, match="stalled"):
            hub.download("some/model")


def test_a_full_disk_is_not_blamed_on_the_network():
    assert downloader.cause_of(OSError(errno.ENOSPC, "No space left on device")) == "cannot_keep_model"
