#pragma once

#include "object.h"

#include "devs_sim.h"

#include <dlfcn.h>

namespace devs::python {

/// The functions of one model's shared library, which stays loaded for the next simulation.
class Library {
  void* handle_;

  template <class Function>
  Function* find(const char* name) const {
    void* const address = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
    if (address == nullptr)
      raise(PyExc_OSError, dlerror()); // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread
    return reinterpret_cast<Function*>(address);
  }

public:
  explicit Library(const char* path) : handle_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {}

#define DEVS_FUNCTION(name) decltype(devs_sim_##name)* const name = find<decltype(devs_sim_##name)>("devs_sim_" #name)
  DEVS_FUNCTION(ticks_per_second);
  DEVS_FUNCTION(create);
  DEVS_FUNCTION(destroy);
  DEVS_FUNCTION(error);
  DEVS_FUNCTION(set_typed);
  DEVS_FUNCTION(parameter_text);
  DEVS_FUNCTION(use_typed_outputs);
  DEVS_FUNCTION(collect_statistics);
  DEVS_FUNCTION(set_max_steps);
  DEVS_FUNCTION(start);
  DEVS_FUNCTION(to_time);
  DEVS_FUNCTION(inject_typed);
  DEVS_FUNCTION(next_time);
  DEVS_FUNCTION(run_steps);
  DEVS_FUNCTION(now);
  DEVS_FUNCTION(read_output);
  DEVS_FUNCTION(read_print);
  DEVS_FUNCTION(statistic);
  DEVS_FUNCTION(save);
  DEVS_FUNCTION(load);
  DEVS_FUNCTION(reseed);
#undef DEVS_FUNCTION
};

} // namespace devs::python
