// The boundary: null pointers and exceptions become statuses.

#include "base/bad_input.h"
#include "embed/session.h"
#include "embed/typed_input.h"

#include <memory>
#include <new>

extern "C" const devs::ProgramInfo devs_program;

struct devs_sim {                                   // NOLINT(readability-identifier-naming)
  const devs::ProgramInfo* program = &devs_program; ///< tells a simulation of another library
  devs::Session session{devs_program};
  const char* error = "";
  bool is_lost = false;
  std::runtime_error refusal{""}; ///< holds `error`; unlike a string, it is copied without allocating
};

namespace {

bool is_ours(const devs_sim* sim) { return sim != nullptr && sim->program == &devs_program; }

template <class T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr)
    throw devs::BadInput(std::string("the argument `") + name + "` is null");
  return pointer;
}

template <class Work>
devs_status guarded(devs_sim* sim, Work work) noexcept {
  if (!is_ours(sim))
    return DEVS_MISUSE;
  if (sim->is_lost)
    return DEVS_NO_MEMORY;
  try {
    if constexpr (std::is_void_v<decltype(work(sim->session))>) {
      work(sim->session);
      return DEVS_OK;
    } else {
      const devs_status status = work(sim->session);
      if (status == DEVS_FAULT)
        sim->error = sim->session.fault().c_str();
      return status;
    }
  } catch (const std::runtime_error& refusal) {
    sim->refusal = refusal;
    sim->error = sim->refusal.what();
    return DEVS_MISUSE;
  } catch (const std::exception&) { // bad_alloc or length_error
    sim->is_lost = true;
    sim->error = "out of memory";
    return DEVS_NO_MEMORY;
  }
}

} // namespace

using devs::Session;

int devs_sim_version() { return DEVS_SIM_VERSION; }

const char* devs_sim_model() { return devs_program.models[0].name; }

int64_t devs_sim_ticks_per_second() { return devs_program.ticks_per_second; }

devs_sim* devs_sim_create() {
  try {
    return new devs_sim;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void devs_sim_destroy(devs_sim* sim) {
  if (is_ours(sim))
    delete sim;
}

const char* devs_sim_error(const devs_sim* sim) {
  return is_ours(sim) ? sim->error : "the simulation is null, or was made by another model's library";
}

devs_status devs_sim_set(devs_sim* sim, const char* parameter, const char* value) {
  return guarded(sim, [&](Session& session) { session.set(given(parameter, "parameter"), given(value, "value")); });
}

devs_status devs_sim_collect_statistics(devs_sim* sim, devs_time warmup) {
  return guarded(sim, [&](Session& session) { session.collect_statistics(warmup); });
}

devs_status devs_sim_set_max_steps(devs_sim* sim, uint64_t steps) {
  return guarded(sim, [&](Session& session) { session.set_max_steps(steps); });
}

devs_status devs_sim_start(devs_sim* sim, uint64_t seed, uint64_t replication) {
  return guarded(sim, [&](Session& session) { return session.start(seed, replication); });
}

devs_status devs_sim_inject(devs_sim* sim, devs_time time, const char* port, const char* value) {
  return guarded(sim, [&](Session& session) { return session.inject(time, given(port, "port"), value ? value : ""); });
}

devs_status devs_sim_next_time(devs_sim* sim, devs_time* time) {
  return guarded(sim, [&](Session& session) { return session.next_step(*given(time, "time")); });
}

devs_status devs_sim_run_until(devs_sim* sim, devs_time time) {
  int paused = 0;
  return devs_sim_run_steps(sim, time, UINT64_MAX, &paused);
}

devs_status devs_sim_now(devs_sim* sim, devs_time* time) {
  return guarded(sim, [&](const Session& session) { *given(time, "time") = session.now(); });
}

devs_status devs_sim_read_output(devs_sim* sim, const devs_output** output) {
  return guarded(sim, [&](Session& session) { return session.read_output(*given(output, "output")); });
}

devs_status devs_sim_read_print(devs_sim* sim, const char** line) {
  return guarded(sim, [&](Session& session) { return session.read_print(*given(line, "line")); });
}

devs_status devs_sim_statistic(devs_sim* sim, size_t index, const devs_statistic** statistic) {
  return guarded(sim, [&](Session& session) { return session.statistic(index, *given(statistic, "statistic")); });
}

devs_status devs_sim_set_typed(devs_sim* sim, const char* parameter, const devs_value* value) {
  return guarded(sim, [&](Session& session) { session.set(given(parameter, "parameter"), given(value, "value")); });
}

devs_status devs_sim_inject_typed(devs_sim* sim, devs_time time, const char* port, const devs_value* value) {
  return guarded(sim,
                 [&](Session& session) { return session.inject(time, given(port, "port"), given(value, "value")); });
}

devs_status devs_sim_use_typed_outputs(devs_sim* sim) {
  return guarded(sim, [](Session& session) { session.use_typed_outputs(); });
}

devs_status devs_sim_parameter_text(devs_sim* sim, const char* parameter, const char** text) {
  return guarded(
      sim, [&](Session& session) { *given(text, "text") = session.parameter_text(given(parameter, "parameter")); });
}

devs_status devs_sim_to_time(devs_sim* sim, const devs_value* value, devs_time* time) {
  return guarded(sim, [&](const Session&) {
    *given(time, "time") = devs::read_typed_time(*given(value, "value"), devs_program.ticks_per_second);
  });
}

devs_status devs_sim_run_steps(devs_sim* sim, devs_time time, uint64_t steps, int* paused) {
  return guarded(sim, [&](Session& session) { return session.run_steps(time, steps, *given(paused, "paused")); });
}

devs_status devs_sim_save(devs_sim* sim, const void** bytes, size_t* size) {
  return guarded(sim, [&](Session& session) {
    std::string_view saved;
    const devs_status status = session.save(saved);
    *given(bytes, "bytes") = saved.data();
    *given(size, "size") = saved.size();
    return status;
  });
}

devs_status devs_sim_load(devs_sim* sim, const void* bytes, size_t size) {
  return guarded(
      sim, [&](Session& session) { return session.load({static_cast<const char*>(given(bytes, "bytes")), size}); });
}

devs_status devs_sim_clone(devs_sim* sim, devs_sim** copy) {
  return guarded(sim, [&](Session& session) {
    *given(copy, "copy") = nullptr;
    auto made = std::make_unique<devs_sim>();
    const devs_status status = session.copy_to(made->session);
    if (status == DEVS_OK)
      *copy = made.release();
    return status;
  });
}

devs_status devs_sim_reseed(devs_sim* sim, uint64_t seed, uint64_t replication) {
  return guarded(sim, [&](Session& session) { return session.reseed(seed, replication); });
}

const char* devs_sim_fault(const devs_sim* sim) {
  return is_ours(sim) && !sim->session.fault().empty() ? sim->session.fault().c_str() : nullptr;
}
