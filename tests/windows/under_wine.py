"""Tries the Windows programs under Wine, beside this system's own. `.ci/windows` builds both."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

WINDOWS, NATIVE = map(Path, sys.argv[1:3])
SNAPSHOTS = Path(__file__).resolve().parents[2] / "snapshots"
# Windows ends an interrupted program with STATUS_CONTROL_C_EXIT. Wine passes on its last byte.
INTERRUPTED = 0xC000013A & 0xFF
# Would take days, so a test that ends at all has seen it stop.
ENDLESS = "ch09_unit_vector --width 8000 --samples 100000 -o endless.png"
PATIENCE_SECONDS = 20


def under_wine(line):
    program, *arguments = line.split()
    return ["wine", str(WINDOWS / f"{program}.exe"), *arguments]


def is_running(program):
    """Whether a process of this name lives. Wine names each after its program."""
    return subprocess.run(["pgrep", "-x", f"{program}.exe"[:15]], capture_output=True).returncode == 0


class UnderWine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix="光线")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_line(self, line, status=0, **options):
        done = subprocess.run(
            under_wine(line), cwd=self.folder, capture_output=True, timeout=PATIENCE_SECONDS, **options
        )
        self.assertEqual(done.returncode, status, done.stdout[:2000] + done.stderr)
        return done.stdout

    def start(self, line):
        child = subprocess.Popen(
            under_wine(line), cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.addCleanup(child.kill)
        return child

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.01)

    def interrupt(self, child):
        """Wine takes SIGINT for Ctrl-C."""
        child.send_signal(signal.SIGINT)
        said = child.communicate(timeout=PATIENCE_SECONDS)[0].decode()
        self.assertEqual(child.returncode, INTERRUPTED, said)
        return said

    def test_every_step_draws_its_snapshots_bytes(self):
        snapshots = sorted(SNAPSHOTS.glob("*.snap.png"))
        self.assertGreater(len(snapshots), 20)
        for snapshot in snapshots:
            step = snapshot.name.split(".")[0]
            flags = "--width 600 --samples 24" if step == "ch14_final_scene" else ""
            for engine in ["", "--fast"]:
                with self.subTest(f"{step} {engine}"):
                    self.run_line(f"{step} {flags} {engine} -o new.png")
                    self.assertTrue((self.folder / "new.png").read_bytes() == snapshot.read_bytes())

    def test_stdout_is_plain_ppm_with_no_carriage_return(self):
        native = subprocess.run([NATIVE / "ch03_sphere"], capture_output=True).stdout
        self.assertTrue(self.run_line("ch03_sphere") == native)

    def test_chinese_file_names_are_written_read_and_quoted(self):
        (self.folder / "图片").mkdir()
        self.run_line("ch04_normals -o 图片\\法线.ppm")
        said = self.run_line("raysteps check 图片\\法线.ppm --report 报告.png --lang zh").decode()
        self.assertIn("ch04_normals", said)
        self.assertIn("没有", said)
        self.assertEqual(os.listdir(self.folder / "图片"), ["法线.ppm"])
        self.assertTrue((self.folder / "报告.png").read_bytes().startswith(b"\x89PNG"))
        said = self.run_line("raysteps test -- ch04_normals -o 新的.png").decode()
        self.assertIn("新的.png", said)

    def test_check_and_diff_say_what_they_say_here(self):
        picture = (SNAPSHOTS / "ch09_hemisphere_as_published.snap.png").read_bytes()
        for line, status in [("check --json -", 1), ("diff ch09_hemisphere --lang zh", 0)]:
            native = subprocess.run([NATIVE / "raysteps", *line.split()], input=picture, capture_output=True)
            self.assertEqual(self.run_line(f"raysteps {line}", status, input=picture), native.stdout)

    def test_a_command_is_run_and_its_picture_checked(self):
        answer = json.loads(self.run_line("raysteps test --json -- ch03_sphere"))
        self.assertEqual(answer["step"], "ch03_sphere")
        answer = json.loads(self.run_line("raysteps test --json -- cmd /c exit 3", 1))
        self.assertEqual(answer["problem"], "crash")

    def test_a_command_that_hangs_is_ended(self):
        # Under `cmd`, the endless program is the command's child, which must be ended too.
        for command in [ENDLESS, f"cmd /c {ENDLESS}"]:
            answer = json.loads(self.run_line(f"raysteps test --json --timeout 2 -- {command}", 1))
            self.assertEqual(answer["problem"], "timeout")
            self.wait_until(lambda: not is_running("ch09_unit_vector"))

    def test_ctrl_c_ends_a_render_quietly(self):
        child = self.start(ENDLESS)
        self.wait_until(lambda: len(os.listdir(f"/proc/{child.pid}/task")) > 1)
        self.assertEqual(self.interrupt(child), "")
        self.assertEqual(os.listdir(self.folder), [])

    def test_ctrl_c_while_saving_leaves_the_old_file_and_nothing_else(self):
        (self.folder / "old.ppm").write_text("old")
        child = self.start("ch01_gradient --width 6000 -o old.ppm")
        self.wait_until(lambda: sum(path.stat().st_size for path in self.drafts()) > 0)
        self.assertEqual(self.interrupt(child), "")
        self.assertEqual(os.listdir(self.folder), ["old.ppm"])
        self.assertEqual((self.folder / "old.ppm").read_text(), "old")

    def drafts(self):
        # The empty one that tests the folder comes and goes at once.
        time.sleep(0.05)
        return list(self.folder.glob("*.part"))

    def test_ctrl_c_ends_test_and_watch_with_their_program(self):
        for command in ["test", "watch"]:
            with self.subTest(command):
                child = self.start(f"raysteps {command} -- {ENDLESS}")
                self.wait_until(lambda: is_running("ch09_unit_vector"))
                time.sleep(1)
                self.assertNotIn("failed", self.interrupt(child))
                self.wait_until(lambda: not is_running("ch09_unit_vector"))


unittest.main(argv=sys.argv[:1] + sys.argv[3:], verbosity=2)
