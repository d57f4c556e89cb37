#pragma once

// Between Python's values and the typed values of the C API.

#include "object.h"

#include "devs_sim.h"

#include <forward_list>
#include <vector>

namespace devs::python {

/// Makes typed values, which are valid while it and the objects given to it live.
class Encoder {
public:
  /// `simplify` turns an object of any other class into a built-in one.
  explicit Encoder(PyObject* simplify) : simplify_(simplify) {}

  devs_value encode(PyObject* object);

private:
  devs_value encode_items(PyObject* collection);
  PyObject* keep(Object object) { return kept_.emplace_back(std::move(object)).get(); }

  PyObject* simplify_;
  std::vector<Object> kept_;
  std::forward_list<std::vector<devs_value>> items_;
};

double seconds_of(devs_time time, devs_time ticks_per_second);

Object decode(const devs_value& value, devs_time ticks_per_second);

} // namespace devs::python
