"""What pyproject.toml cannot say: the extension, and the version, which is the compiler's."""
import re
from pathlib import Path

from setuptools import Extension, setup

setup(version=re.findall(r"project\(devsc VERSION (\S+)", Path("../CMakeLists.txt").read_text())[0],
      options={"bdist_wheel": {"py_limited_api": "cp311"}},
      ext_modules=[Extension("devsc._native", ["native/module.cpp", "native/values.cpp"], py_limited_api=True,
                             include_dirs=["../runtime/include"],
                             extra_compile_args=["-std=c++20", "-g0", "-fvisibility=hidden"])])
