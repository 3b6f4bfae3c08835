"""Test floorcall as installed from its wheel, with only the dependencies that it declares."""

import shutil
import subprocess
import sys
from io import BytesIO

import httpx
import pytest
from pypdf import PdfReader

from tests.serving import Server, eventually
from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("installed"), shutil.which("uv") or ROOT / ".tools/bin/uv"

    def run(*arguments):
        subprocess.run([uv, *arguments, "--quiet"], check=True, cwd=folder)

    run("build", ROOT, "--out-dir", folder)  # the wheel is built from the source archive
    run("venv", "--python", sys.executable, "venv")
    run("pip", "install", "--python", "venv/bin/python", *folder.glob("*.whl"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
        server = Server(folder, "--demo", program=[folder / "venv/bin/floorcall"])
    yield server
    server.stop()


def test_every_file_of_the_pages_is_served(installed):
    static = ROOT / "api/static"
    files = [path for path in static.rglob("*") if path.is_file()]
    assert files
    with httpx.Client(base_url=installed.address) as browser:
        for path in files:
            assert browser.get(f"/static/{path.relative_to(static)}").content == path.read_bytes()
        for page in ("/", "/tablet", "/tablet/service-worker.js", "/api/docs"):
            assert browser.get(page).status_code == 200
        assert "Contraseña" in browser.get("/", headers={"Accept-Language": "es"}).text


def test_a_hand_is_audited_and_printed_in_our_font(installed):
    floor = installed.client("floor1")
    clean = eventually(lambda: floor.get("/hands?audit=clean").json()["results"])
    page = PdfReader(BytesIO(floor.get(f"/hands/{clean[0]['id']}/report.pdf").content)).pages[0]
    fonts = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert any("SourceSans" in font for font in fonts)
    assert "clean" in page.extract_text().lower()
