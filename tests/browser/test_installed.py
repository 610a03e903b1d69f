import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.server import serving
from tests.support import ROOT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_app_outside_the_checkout(visit, tmp_path, source):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)

    if source == "wheel":
        python("build", "--outdir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
        top_level = {name.split("/")[0] for name in zipfile.ZipFile(package).namelist() if "dist-info" not in name}
        assert top_level == {"metrics_classes", "metrics_core", "metrics_ui"}
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    python("pip", "install", "--no-deps", "--target", tmp_path / "installed", package)

    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}}
    site = subprocess.check_output(
        [sys.executable, "-c", "from metrics_ui.paths import SITE; print(SITE)"], text=True, **options
    )
    assert site.startswith(str(tmp_path.resolve()))
    with serving(**options) as (address, _):
        expect(visit("bleu", at=address).locator(".answer")).to_contain_text("0.50457")
