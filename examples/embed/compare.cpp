// Compares three speeds of a till on the same customers, with a thread for each.
//
//   devsc till.devs --emit=lib
//   c++ -std=c++20 compare.cpp -I. -L. -ltill -Wl,-rpath,'$ORIGIN' -o compare

#include "devs_sim.h"

#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

std::string simulate(const std::string& per_item) {
  const std::unique_ptr<devs_sim, void (*)(devs_sim*)> owner(devs_sim_create(), devs_sim_destroy);
  devs_sim* const sim = owner.get();
  const auto check = [sim](devs_status status) {
    if (status < 0)
      throw std::runtime_error(devs_sim_error(sim));
    return status;
  };
  const devs_time second = devs_sim_ticks_per_second();

  check(devs_sim_set(sim, "per_item", per_item.c_str()));
  check(devs_sim_collect_statistics(sim, 0));
  check(devs_sim_start(sim, 1, 1));
  for (int id = 0; id < 10; ++id)
    check(devs_sim_inject(sim, id * 10 * second, "arrive", ("{id: " + std::to_string(id) + ", items: 5}").c_str()));
  check(devs_sim_run_until(sim, 100 * second));

  int served = 0;
  for (const devs_output* output = nullptr; check(devs_sim_read_output(sim, &output)) == DEVS_OK;)
    ++served;
  const devs_statistic* length = nullptr;
  check(devs_sim_statistic(sim, 0, &length));
  return per_item + " an item: " + std::to_string(served) + " served, mean line " + std::to_string(length->mean);
}

} // namespace

int main() {
  std::vector<std::future<std::string>> runs;
  for (const char* per_item : {"1s", "2s", "4s"})
    runs.push_back(std::async(std::launch::async, simulate, per_item));
  try {
    for (auto& run : runs)
      std::cout << run.get() << '\n';
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
