#pragma once

// One build serves every Python from 3.11 on.
#define Py_LIMITED_API 0x030B0000 // NOLINT(readability-identifier-naming)
#include <Python.h>

#include <memory>

namespace devs::python {

/// Thrown once Python's error has been set.
struct Raised {};

[[noreturn]] inline void raise(PyObject* type, const char* message) {
  PyErr_Format(type, "%s", message);
  throw Raised{};
}

struct Release {
  void operator()(PyObject* object) const { Py_DECREF(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

/// Takes the new reference that a call of Python's gave.
inline Object owned(PyObject* result) {
  if (result == nullptr)
    throw Raised{};
  return Object(result);
}

inline Object shared(PyObject* object) { return Object(Py_NewRef(object)); }

inline void require_success(int status) {
  if (status != 0)
    throw Raised{};
}

} // namespace devs::python
