import re
import subprocess
import sys
import zipfile

import pytest

from tests.trailboss.site import ROOT, Site, Visitor


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "unpacked")
    return folder / "unpacked"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_holds_the_templates_static_files_rulebook_and_command(unpacked):
    for name in ("templates", "static"):
        assert files_in(unpacked / "trailboss" / name) == files_in(ROOT / name)
    assert (unpacked / "rules" / "default.toml").is_file()
    (about,) = unpacked.glob("*.dist-info")
    packages = {path.name for path in unpacked.iterdir()} - {about.name}
    assert packages == {"campaigns", "posses", "rules", "trailboss"}
    assert "trailboss = trailboss.cli:main" in (about / "entry_points.txt").read_text()
    needs = re.findall("Requires-Dist: .*", (about / "METADATA").read_text("utf-8"), re.M)
    extra = [each for each in needs if "extra == 'postgresql'" in each]
    assert len(needs) - len(extra) == len((ROOT / "requirements.txt").read_text().splitlines())
    assert extra and extra == [each for each in needs if "psycopg" in each]


@pytest.mark.slow
def test_the_wheel_serves_the_demo_outside_the_checkout(unpacked, tmp_path):
    command = (sys.executable, "-P", "-c", "from trailboss.cli import main; main()")
    site = Site(tmp_path / "data", command, {"PYTHONPATH": str(unpacked)})
    # A small one first, to be quick. `--demo` then finds it and prints its sign-ins.
    assert site.run("demo", "--posses", "2", "--battles", "2").returncode == 0
    with site.serving("--demo") as server:
        password = re.search(r"Password: (\w+)", server.printed)[1]
        visitor = Visitor(server.port)
        home = visitor.fill_in("/accounts/login/", username="sheriff", password=password)
        assert "Demo" in home.text
        assert "Laser Revolver" in visitor.get("/rules/weapons/").text
        assert visitor.get(re.search(r"/static/css/[^\"]+", home.text)[0]).status == 200
