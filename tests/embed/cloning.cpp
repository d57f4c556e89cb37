// A simulation of snapshots/harbour.devs that is replaced by its clone after every few steps, also within an instant,
// must give what one that is left alone gives.

#include "devs_sim.h"

#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string>

namespace {

void require(bool holds, std::source_location where = std::source_location::current()) {
  if (holds)
    return;
  std::printf("line %u fails\n", where.line());
  std::_Exit(std::fflush(stdout) + 1);
}

devs_time seconds(devs_time count) { return count * devs_sim_ticks_per_second(); }

devs_sim* started() {
  devs_sim* sim = devs_sim_create();
  require(devs_sim_set(sim, "docks", "2") == DEVS_OK && devs_sim_collect_statistics(sim, seconds(1)) == DEVS_OK);
  require(devs_sim_start(sim, 3, 2) == DEVS_OK);
  for (devs_time time = 0; time < 30; time += 3)
    require(devs_sim_inject(sim, seconds(time), "call", "4") == DEVS_OK);
  return sim;
}

void replace_by_clone(devs_sim*& sim) {
  devs_sim* copy = nullptr;
  require(devs_sim_clone(sim, &copy) == DEVS_OK);
  devs_sim_destroy(sim);
  sim = copy;
}

/// Ends the simulation. At each whole second it adds an input to the instant that has been run.
std::string story_of(devs_sim* sim, bool clones) {
  std::string story;
  devs_time time = 0;
  for (devs_sim_now(sim, &time); time <= seconds(30); time += seconds(1)) {
    for (int paused = 1; paused != 0;) {
      if (clones)
        replace_by_clone(sim);
      require(devs_sim_run_steps(sim, time, 2, &paused) == DEVS_OK);
      for (const devs_output* output = nullptr; devs_sim_read_output(sim, &output) == DEVS_OK;)
        story += std::to_string(output->time) + output->port + output->value + "\n";
    }
    require(devs_sim_inject(sim, time, "call", "1") == DEVS_OK);
  }
  const devs_statistic* figures = nullptr;
  for (size_t index = 0; devs_sim_statistic(sim, index, &figures) == DEVS_OK; ++index)
    story += figures->name + std::to_string(figures->count) + std::to_string(figures->mean) + "\n";
  devs_sim_destroy(sim);
  return story;
}

devs_sim* loaded(const std::string& snapshot, uint64_t seed = 0) {
  devs_sim* sim = devs_sim_create();
  require(devs_sim_load(sim, snapshot.data(), snapshot.size() - 1) == DEVS_MISUSE);
  require(devs_sim_load(sim, snapshot.data(), snapshot.size()) == DEVS_OK);
  require(devs_sim_load(sim, snapshot.data(), snapshot.size()) == DEVS_MISUSE);
  require(seed == 0 || devs_sim_reseed(sim, seed, 1) == DEVS_OK);
  return sim;
}

} // namespace

int main() {
  const std::string story = story_of(started(), false);
  require(story.size() > 2000 && story_of(started(), true) == story);

  devs_sim* warm = started();
  const void* bytes = nullptr;
  size_t size = 0;
  require(devs_sim_run_until(warm, seconds(10)) == DEVS_OK && devs_sim_save(warm, &bytes, &size) == DEVS_OK);
  const std::string snapshot(static_cast<const char*>(bytes), size);
  for (const devs_output* output = nullptr; devs_sim_read_output(warm, &output) == DEVS_OK;) {
  }
  require(story_of(loaded(snapshot), false) == story_of(warm, false));
  const std::string future = story_of(loaded(snapshot, 5), false);
  require(future == story_of(loaded(snapshot, 5), true) && future != story_of(loaded(snapshot, 6), false));

  devs_sim* unstarted = devs_sim_create();
  require(devs_sim_save(unstarted, &bytes, &size) == DEVS_MISUSE && devs_sim_clone(unstarted, &warm) == DEVS_MISUSE);
  devs_sim_destroy(unstarted);
  std::puts("all agree");
}
