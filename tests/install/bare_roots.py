"""Uses the archive and the wheel of build/package as the user `nobody`, in bare roots of the suites in $SUITES.

This is `./dev portability`. It needs root and Debian's mirror, so ctest does not run it.
"""
import os
import re
import shutil
import subprocess
import unittest

from harness import DEVSC, MPIRUN, ROOT, ScratchTest, emitted, emitter

BUILD = DEVSC.parent.parent
PATH = "/home/user/prefix/bin:/home/user/venv/bin:/usr/bin"
STUDY = "emergency.devs --until 8d --replications 4 --sweep night=1,2"  # it imports `queueing`
HOST = """#include <dlfcn.h>
#include <stdio.h>
int main() { puts(((const char* (*)())dlsym(dlopen("./libmodel.so", RTLD_NOW), "devs_sim_model"))()); }
"""
# What the headers of glibc 2.38 and later make of `strtol`.
NEWER = """long __isoc23_strtol(const char*, char**, int);
long triple(long n) { return __isoc23_strtol("3", 0, 10) * n; }
"""


class BareRoots(ScratchTest):
    def enter(self, *command: str, user: str) -> list[str]:
        return ["unshare", "--pid", "--fork", f"--mount-proc={self.root}/proc",
                "chroot", f"--userspec={user}", str(self.root), *command]

    def shell(self, line: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        print(f"  $ {line}", flush=True)
        return self.call(*self.enter("env", "-i", "-C", "/home/user", "HOME=/home/user", f"PATH={PATH}",
                                     "sh", "-ec", line, user="nobody:nogroup"), status=status)

    def install(self, *packages: str) -> None:
        subprocess.run(self.enter("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq",
                                  "--no-install-recommends", *packages, user="root"),
                       check=True, stdout=subprocess.DEVNULL)

    def make_root(self, suite: str) -> None:
        pristine = BUILD / "roots" / suite
        if not pristine.exists():
            draft = pristine.with_suffix(".draft")
            draft.mkdir(parents=True, exist_ok=True)
            subprocess.run(["debootstrap", "--variant=minbase", suite, draft], check=True)
            draft.rename(pristine)
        self.root = self.folder / suite
        self.call("cp", "--archive", pristine, self.root)
        (self.root / "dev/shm").chmod(0o1777)
        self.call(*self.enter("apt-get", "update", user="root"))
        home = shutil.copytree(self.folder / "home", self.root / "home/user")
        self.call("chown", "--recursive", "nobody:nogroup", home)

    def assert_bare(self) -> None:
        packages = self.shell("dpkg-query --show --showformat='${Package} '").stdout.split()
        self.assertIn("libc6", packages)
        for package in packages:
            self.assertNotRegex(package, r"-dev$|llvm|z3|clang|^(gcc|g\+\+|cpp|lld)(-\d+)?$|binutils")

    def use_the_compiler(self) -> None:
        self.assertEqual(self.shell(f"devsc run {STUDY}").stdout, self.answer)
        self.assertEqual(self.shell("devsc run triple.devs triple.o").stdout, emitted(12))
        self.assertEqual(self.shell("devsc triple.devs triple.o --emit=lib -o libmodel.so; ./host").stdout, "Once\n")
        self.assertIn("install Open MPI", self.shell("devsc plain.devs --mpi", status=2).stderr)
        self.assertIn("install Graphviz", self.shell("devsc graph plain.devs -o plain.svg", status=2).stderr)

    def follow_the_tutorials(self) -> None:
        """Saves each file and types each command, in the order of the pages."""
        for page in ["README.md", "docs/tutorial.md", "docs/tutorial-processes.md"]:
            name = ""
            for words, body in re.findall(r"(?ms)^```(.*?)\n(.*?)^```$", (ROOT / page).read_text(encoding="utf-8")):
                if words == "console tested":
                    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body):
                        self.assertEqual(self.shell(f"cd lesson; {command} 2>&1 || true").stdout, shown)
                elif words.startswith(("devs", "csv")):
                    unnamed = name if "continued" in words else "model.devs"
                    name = next((word for word in words.split() if "." in word), unnamed)
                    file = self.root / "home/user/lesson" / name
                    file.write_text((file.read_text("utf-8") if "continued" in words else "") + body, "utf-8")
        self.shell("cd lesson; test -s bank.html; sed -i '1i // run: --until 30min' wash.devs")
        self.shell("cd lesson; devsc test --update wash.devs; test -s wash.golden; devsc test .")

    def use_the_archive(self) -> None:
        self.assert_bare()
        self.shell("mkdir prefix; tar xf devsc-*.tar.gz --strip-components=1 --directory prefix")
        self.use_the_compiler()
        self.shell("mkdir lesson")
        self.follow_the_tutorials()
        self.shell("devsc verify plain.devs")
        self.shell("devsc test prefix/share/doc/devsc/examples")
        if int(self.shell("getconf GNU_LIBC_VERSION").stdout.split(".")[1]) >= 38:
            self.assertEqual(self.shell("devsc run triple.devs newer.o").stdout, emitted(12))
        self.shell("rm -r prefix")

    def use_the_wheel(self) -> None:
        self.install("python3-venv")
        self.assert_bare()
        self.shell("python3 -m venv --system-site-packages venv; venv/bin/pip install --no-index --no-deps *.whl")
        self.use_the_compiler()
        self.assertIn(self.shell("python drive.py").stdout + "```", (ROOT / "docs/embedding.md").read_text())

    def use_what_is_optional(self) -> None:
        self.install("openmpi-bin", "python3-pandas")
        self.assertIn("6 agents", self.shell("python staffing.py").stdout)
        self.shell("devsc emergency.devs --mpi")
        self.assertEqual(self.shell(f"{' '.join(MPIRUN)} ./{STUDY.replace('.devs', '')}").stdout, self.answer)

    def test_each_suite(self) -> None:
        home = shutil.copytree(ROOT / "examples/embed", self.folder / "home")
        for pattern in ["*.tar.gz", "*.whl"]:
            [file] = (BUILD / "package").glob(pattern)
            shutil.copy(file, home)
        for name in ["dev", "tools/requirements.sh"]:
            self.write(f"home/checkout/{name}", (ROOT / name).read_text()).chmod(0o755)
        shutil.copytree(ROOT / "examples/emergency", home, dirs_exist_ok=True)
        self.write("home/plain.devs", emitter("1"))
        self.write("home/triple.devs", emitter("triple(4)", "extern fn triple(n: int) -> int;"))
        for name, code in {"triple": "long triple(long n) { return 3 * n; }", "newer": NEWER}.items():
            self.call("clang-22", "-c", "-fPIC", self.write(f"{name}.c", code), "-o", home / f"{name}.o")
        self.call("clang-22", self.write("host.c", HOST), "-o", home / "host")
        self.answer = self.call("env", "-C", home, DEVSC, "run", *STUDY.split()).stdout
        self.assertIn("ci95", self.answer)

        for suite in os.environ["SUITES"].split():
            with self.subTest(suite):
                print(suite, flush=True)
                self.make_root(suite)
                if suite != "bookworm":
                    self.assertIn("LLVM 22.1", self.shell("checkout/dev build", status=2).stderr)
                self.use_the_archive()
                self.use_the_wheel()
                self.use_what_is_optional()


if __name__ == "__main__":
    unittest.main()
