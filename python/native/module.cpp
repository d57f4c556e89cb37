// devsc._native: the C API for Python. _native.pyi gives the signatures; each function but `create` takes a handle.

#include "library.h"
#include "values.h"

#include <array>
#include <chrono>
#include <cstring>
#include <span>

namespace devs::python {
namespace {

using Arguments = std::span<PyObject* const>;

constexpr const char* capsule_name = "devsc._native.Handle";

const char* c_text(PyObject* object) {
  Py_ssize_t length = 0;
  const char* text = PyUnicode_AsUTF8AndSize(object, &length);
  if (text == nullptr)
    throw Raised{};
  if (std::strlen(text) != static_cast<std::size_t>(length))
    raise(PyExc_ValueError, "a name cannot hold a NUL");
  return text;
}

std::uint64_t c_count(PyObject* object) {
  const std::uint64_t count = PyLong_AsUnsignedLongLong(owned(PyNumber_Index(object)).get());
  if (PyErr_Occurred() != nullptr)
    raise(PyExc_ValueError, "a seed, replication or number of steps must be from 0 to 2**64 - 1");
  return count;
}

template <class Work>
devs_status without_gil(Work work) {
  PyThreadState* const thread = PyEval_SaveThread();
  const devs_status status = work();
  PyEval_RestoreThread(thread);
  return status;
}

class Handle {
public:
  Handle(const char* path, PyObject* simplify, PyObject* fault)
      : library_(path), simplify_(shared(simplify)), fault_(shared(fault)), sim_(library_.create(), library_.destroy) {
    if (!sim_)
      throw std::bad_alloc();
    check(library_.use_typed_outputs(sim()));
  }

  /// Holds the simulation for one call: another thread, or a signal's handler, may run in the middle of it.
  class Turn {
  public:
    explicit Turn(Handle& handle) : handle_(handle) {
      if (!handle.sim_)
        raise(PyExc_ValueError, "the simulation has been closed");
      if (handle.is_busy_)
        raise(PyExc_RuntimeError, "the simulation is in the middle of another call");
      handle.is_busy_ = true;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { handle_.is_busy_ = false; }

  private:
    Handle& handle_;
  };

  Object close(Arguments /*none*/) {
    sim_.reset();
    return shared(Py_None);
  }

  Object set(Arguments arguments) {
    Encoder encoder(simplify_.get());
    const devs_value value = encoder.encode(arguments[1]);
    check(library_.set_typed(sim(), c_text(arguments[0]), &value));
    return shared(Py_None);
  }

  Object parameter_text(Arguments arguments) {
    const char* text = nullptr;
    check(library_.parameter_text(sim(), c_text(arguments[0]), &text));
    return owned(PyUnicode_FromString(text));
  }

  Object start(Arguments arguments) {
    const std::uint64_t seed = c_count(arguments[0]), replication = c_count(arguments[1]);
    if (arguments[2] != Py_None)
      check(library_.collect_statistics(sim(), ticks_of(arguments[2])));
    if (arguments[3] != Py_None)
      check(library_.set_max_steps(sim(), c_count(arguments[3])));
    has_stopped_ = !check(without_gil([&] { return library_.start(sim(), seed, replication); }));
    return shared(Py_None);
  }

  Object save(Arguments /*none*/) {
    const void* bytes = nullptr;
    std::size_t size = 0;
    check(without_gil([&] { return library_.save(sim(), &bytes, &size); }));
    return owned(PyBytes_FromStringAndSize(static_cast<const char*>(bytes), static_cast<Py_ssize_t>(size)));
  }

  Object load(Arguments arguments) {
    char* bytes = nullptr;
    Py_ssize_t size = 0;
    require_success(PyBytes_AsStringAndSize(arguments[0], &bytes, &size));
    has_stopped_ = !check(without_gil([&] { return library_.load(sim(), bytes, size); }));
    return shared(Py_None);
  }

  Object reseed(Arguments arguments) {
    check(library_.reseed(sim(), c_count(arguments[0]), c_count(arguments[1])));
    return shared(Py_None);
  }

  Object inject(Arguments arguments) {
    Encoder encoder(simplify_.get());
    const devs_value value = encoder.encode(arguments[2]);
    check(library_.inject_typed(sim(), ticks_of(arguments[0]), c_text(arguments[1]), &value));
    return shared(Py_None);
  }

  /// Runs in stretches that grow to about a hundredth of a second, and looks for signals between them.
  Object run_until(Arguments arguments) {
    using Clock = std::chrono::steady_clock;
    constexpr std::uint64_t fewest_steps = 8, most_steps = 1U << 18U;
    const devs_time time = ticks_of(arguments[0]);
    Clock::time_point began;
    for (std::uint64_t steps = fewest_steps;;) {
      int paused = 0;
      has_stopped_ = !check(without_gil([&] { return library_.run_steps(sim(), time, steps, &paused); }));
      if (paused == 0)
        return outputs({});
      const bool was_quick = Clock::now() - began < std::chrono::milliseconds(10);
      steps = was_quick ? std::min(2 * steps, most_steps) : std::max(steps / 2, fewest_steps);
      require_success(PyErr_CheckSignals());
      began = Clock::now();
    }
  }

  Object outputs(Arguments /*none*/) {
    Object all = owned(PyList_New(0));
    for (const devs_output* output = nullptr; check(library_.read_output(sim(), &output));)
      append(all, Py_BuildValue("dsO", seconds_of(output->time, second_), output->port,
                                decode(*output->typed, second_).get()));
    return all;
  }

  Object prints(Arguments /*none*/) {
    Object all = owned(PyList_New(0));
    for (const char* line = nullptr; check(library_.read_print(sim(), &line));)
      append(all, PyUnicode_FromString(line));
    return all;
  }

  Object statistics(Arguments /*none*/) {
    Object all = owned(PyList_New(0));
    const devs_statistic* s = nullptr;
    if (library_.statistic(sim(), 0, &s) == DEVS_MISUSE) // none are gathered
      return shared(Py_None);
    for (std::size_t index = 0; check(library_.statistic(sim(), index, &s)); ++index)
      append(all, Py_BuildValue("ss(Kddddddd)", s->model, s->name, static_cast<unsigned long long>(s->count), s->mean,
                                s->sd, s->min, s->p50, s->p90, s->p99, s->max));
    return all;
  }

  Object next_time(Arguments /*none*/) {
    check(library_.next_time(sim(), &told_next_));
    return owned(PyFloat_FromDouble(seconds_of(told_next_, second_)));
  }

  Object now(Arguments /*none*/) { return owned(PyFloat_FromDouble(seconds_of(clock(), second_))); }

  // NOLINTNEXTLINE(readability-make-member-function-const): every function of the module has one type
  Object has_stopped(Arguments /*none*/) { return shared(has_stopped_ ? Py_True : Py_False); }

private:
  devs_sim* sim() const { return sim_.get(); }

  static void append(const Object& list, PyObject* made) {
    require_success(PyList_Append(list.get(), owned(made).get()));
  }

  /// False for DEVS_END.
  bool check(devs_status status) const {
    if (status == DEVS_NO_MEMORY)
      throw std::bad_alloc();
    if (status < 0)
      raise(status == DEVS_FAULT ? fault_.get() : PyExc_ValueError, library_.error(sim()));
    return status == DEVS_OK;
  }

  devs_time clock() const {
    devs_time time = 0;
    check(library_.now(sim(), &time));
    return time;
  }

  devs_time ticks_of(PyObject* time) const {
    Encoder encoder(simplify_.get());
    const devs_value value = encoder.encode(time);
    // A float cannot tell late ticks apart, so one that came from the simulation means the tick that it came from.
    if (value.kind == DEVS_REAL)
      for (const devs_time known : {std::max(told_next_, clock()), clock()})
        if (value.as.real == seconds_of(known, second_))
          return known;
    devs_time ticks = 0;
    check(library_.to_time(sim(), &value, &ticks));
    return ticks;
  }

  Library library_;
  Object simplify_, fault_;
  std::unique_ptr<devs_sim, void (*)(devs_sim*)> sim_;
  devs_time second_ = library_.ticks_per_second(), told_next_ = 0;
  bool is_busy_ = false, has_stopped_ = false;
};

template <class Work>
PyObject* guarded(Py_ssize_t count, Py_ssize_t wanted, Work work) {
  try {
    if (count != wanted)
      raise(PyExc_TypeError, "wrong number of arguments");
    return work().release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::exception&) { // bad_alloc or length_error
    return PyErr_NoMemory();
  }
}

Handle* handle_in(PyObject* capsule) { return static_cast<Handle*>(PyCapsule_GetPointer(capsule, capsule_name)); }

PyObject* create(PyObject* /*module*/, PyObject* const* arguments, Py_ssize_t count) {
  return guarded(count, 3, [&] {
    auto handle = std::make_unique<Handle>(c_text(arguments[0]), arguments[1], arguments[2]);
    Object capsule = owned(PyCapsule_New(handle.get(), capsule_name, [](PyObject* self) { delete handle_in(self); }));
    std::ignore = handle.release();
    return capsule;
  });
}

template <Object (Handle::*Method)(Arguments), Py_ssize_t Count>
PyObject* call(PyObject* /*module*/, PyObject* const* arguments, Py_ssize_t count) {
  return guarded(count, Count + 1, [&] {
    Handle* const handle = handle_in(arguments[0]);
    if (handle == nullptr)
      throw Raised{};
    const Handle::Turn turn(*handle);
    return (handle->*Method)(Arguments(arguments + 1, Count));
  });
}

PyMethodDef function(const char* name, PyObject* (*body)(PyObject*, PyObject* const*, Py_ssize_t)) {
  return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(body)), METH_FASTCALL, nullptr};
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier): Python looks for this name
extern "C" [[gnu::visibility("default")]] PyObject* PyInit__native() {
  static std::array functions{function("create", create),
                              function("close", call<&Handle::close, 0>),
                              function("set", call<&Handle::set, 2>),
                              function("parameter_text", call<&Handle::parameter_text, 1>),
                              function("start", call<&Handle::start, 4>),
                              function("save", call<&Handle::save, 0>),
                              function("load", call<&Handle::load, 1>),
                              function("reseed", call<&Handle::reseed, 2>),
                              function("inject", call<&Handle::inject, 3>),
                              function("run_until", call<&Handle::run_until, 1>),
                              function("outputs", call<&Handle::outputs, 0>),
                              function("prints", call<&Handle::prints, 0>),
                              function("statistics", call<&Handle::statistics, 0>),
                              function("next_time", call<&Handle::next_time, 0>),
                              function("now", call<&Handle::now, 0>),
                              function("has_stopped", call<&Handle::has_stopped, 0>),
                              PyMethodDef{}};
  static PyModuleDef module{PyModuleDef_HEAD_INIT, "devsc._native", nullptr, 0, functions.data()};
  return PyModuleDef_Init(&module);
}

} // namespace devs::python
