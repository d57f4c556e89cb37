#include "values.h"

#include <limits>
#include <span>

namespace devs::python {
namespace {

/// Turns a value that is too deep, or holds itself, into a RecursionError.
class Nesting {
public:
  Nesting() { require_success(Py_EnterRecursiveCall(" in a value of a model")); }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { Py_LeaveRecursiveCall(); }
};

Object decode_list(const devs_value& list, devs_time ticks_per_second) {
  const Nesting nesting;
  Object result = owned(PyList_New(0));
  for (const devs_value& item : std::span(list.as.items, list.length))
    require_success(PyList_Append(result.get(), decode(item, ticks_per_second).get()));
  return result;
}

/// A list of pairs, if a key could not be that of a dict.
Object decode_map(const devs_value& map, devs_time ticks_per_second) {
  const Nesting nesting;
  const std::span items(map.as.items, 2 * map.length);
  bool is_dict = true;
  for (std::size_t i = 0; i < items.size(); i += 2)
    is_dict = is_dict && items[i].kind != DEVS_LIST && items[i].kind != DEVS_MAP;
  Object result = owned(is_dict ? PyDict_New() : PyList_New(0));
  for (std::size_t i = 0; i < items.size(); i += 2) {
    const devs_value pair{.kind = DEVS_LIST, .length = 2, .as = {.items = &items[i]}};
    require_success(is_dict ? PyDict_SetItem(result.get(), decode(items[i], ticks_per_second).get(),
                                             decode(items[i + 1], ticks_per_second).get())
                            : PyList_Append(result.get(), decode_list(pair, ticks_per_second).get()));
  }
  return result;
}

} // namespace

devs_value Encoder::encode(PyObject* object) {
  if (object == Py_None)
    return {.kind = DEVS_NONE};
  if (PyBool_Check(object))
    return {.kind = DEVS_BOOL, .as = {.integer = object == Py_True ? 1 : 0}};
  if (PyLong_CheckExact(object)) {
    int overflow = 0;
    const std::int64_t integer = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow != 0)
      raise(PyExc_ValueError, "an int does not fit in 64 bits");
    return {.kind = DEVS_INT, .as = {.integer = integer}};
  }
  if (PyFloat_CheckExact(object))
    return {.kind = DEVS_REAL, .as = {.real = PyFloat_AsDouble(object)}};
  if (PyUnicode_CheckExact(object)) {
    Py_ssize_t length = 0;
    const char* text = PyUnicode_AsUTF8AndSize(object, &length);
    if (text == nullptr)
      throw Raised{};
    return {.kind = DEVS_TEXT, .length = static_cast<std::size_t>(length), .as = {.text = text}};
  }
  const Nesting nesting;
  if (PyDict_CheckExact(object) || PyList_CheckExact(object))
    return encode_items(object);
  return encode(keep(owned(PyObject_CallFunctionObjArgs(simplify_, object, nullptr))));
}

devs_value Encoder::encode_items(PyObject* collection) {
  // The items are held first, as `simplify` runs code that could change the collection.
  const bool is_dict = PyDict_CheckExact(collection);
  const std::size_t first = kept_.size();
  if (is_dict) {
    if (first == 0)
      kept_.reserve(2 * PyDict_Size(collection));
    PyObject *key = nullptr, *value = nullptr;
    for (Py_ssize_t place = 0; PyDict_Next(collection, &place, &key, &value) != 0;) {
      keep(shared(key));
      keep(shared(value));
    }
  } else {
    for (Py_ssize_t i = 0; i < PyList_Size(collection); ++i)
      keep(shared(PyList_GetItem(collection, i)));
  }
  std::vector<devs_value>& items = items_.emplace_front(kept_.size() - first);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = encode(kept_[first + i].get());
  return {.kind = is_dict ? DEVS_MAP : DEVS_LIST,
          .length = items.size() / (is_dict ? 2 : 1),
          .as = {.items = items.data()}};
}

double seconds_of(devs_time time, devs_time ticks_per_second) {
  return time == DEVS_NEVER ? std::numeric_limits<double>::infinity()
                            : static_cast<double>(time) / static_cast<double>(ticks_per_second);
}

Object decode(const devs_value& value, devs_time ticks_per_second) {
  switch (value.kind) {
  case DEVS_NONE:
    return shared(Py_None);
  case DEVS_BOOL:
    return owned(PyBool_FromLong(value.as.integer));
  case DEVS_INT:
    return owned(PyLong_FromLongLong(value.as.integer));
  case DEVS_REAL:
    return owned(PyFloat_FromDouble(value.as.real));
  case DEVS_TIME:
    return owned(PyFloat_FromDouble(seconds_of(value.as.integer, ticks_per_second)));
  case DEVS_TEXT:
    return owned(PyUnicode_DecodeUTF8(value.as.text, static_cast<Py_ssize_t>(value.length), "replace"));
  case DEVS_LIST:
    return decode_list(value, ticks_per_second);
  case DEVS_MAP:
    return decode_map(value, ticks_per_second);
  default:
    raise(PyExc_RuntimeError, "the model gave a kind of value that is newer than this package");
  }
}

} // namespace devs::python
