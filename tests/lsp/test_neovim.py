"""Edits a model in a real Neovim, set up as docs/editors.md says."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DEVSC, ROOT, ScratchTest

HERE = Path(__file__).resolve().parent


class Neovim(ScratchTest):
    def test_session(self) -> None:
        for name in ["parts.devs", "shop.devs"]:
            shutil.copy(HERE / name, self.folder)
        path = os.pathsep.join([str(DEVSC.parent), str(DEVSC.parent.parent / "nvim/bin"), os.environ["PATH"]])
        nvim = shutil.which("nvim", path=path)
        assert nvim, "./dev test installs Neovim"
        usual, for_0_7 = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(encoding="utf-8"), re.S)
        setup = for_0_7 if self.call(nvim, "--version").stdout.startswith("NVIM v0.7.") else usual
        self.write("init.lua", setup.replace("/path/to/devsc", str(ROOT)))
        homes = {f"XDG_{kind}_HOME": str(self.folder / ".home") for kind in ["CACHE", "CONFIG", "DATA", "STATE"]}
        subprocess.run([nvim, "--headless", "-n", "-u", "init.lua", "-S", HERE / "session.lua", "shop.devs"],
                       cwd=self.folder, env=os.environ | homes | {"PATH": path}, stdin=subprocess.DEVNULL, check=True,
                       timeout=120)
        self.assertEqual(json.loads((self.folder / "seen.json").read_bytes()), {
            "filetype": "devs",
            "colours": {"coupled": "devsDeclaration", "Shop": "devsDeclaredName", "대기": "devsString",
                        "return": "devsControl"},
            "error": {"line": 3, "text": "idd", "code": "unknown-member"},
            "hover": "```devs\nid: int\n```\n\nCounts from 0.",
            "completion": ["id", "color"],
            "definition": "parts.devs:  key: int;",
            "outline": ["number", "Shop"],
        })
        for name in ["parts.devs", "shop.devs"]:
            renamed = re.sub(r"\bid\b", "번호", (HERE / name).read_text(encoding="utf-8"))
            self.assertEqual((self.folder / name).read_text(encoding="utf-8"), renamed)


if __name__ == "__main__":
    unittest.main()
