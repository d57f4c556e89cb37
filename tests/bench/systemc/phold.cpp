// Usage: phold PROCESSES SECONDS
// The PHOLD of models/phold.devs, with method processes, which are SystemC's quickest.

#include "workload.h"

#include <deque>
#include <queue>
#include <string>
#include <vector>

namespace {

class Process : public sc_core::sc_module {
public:
  SC_HAS_PROCESS(Process);

  Process(const sc_core::sc_module_name& name, std::deque<Process>& all, Workload& workload)
      : sc_module(name), all_(all), workload_(workload) {
    SC_METHOD(depart);
    sensitive << due_;
    dont_initialize();
  }

  void hold() {
    const sc_core::sc_time delay = workload_.exponential(1);
    departures_.push(sc_core::sc_time_stamp() + delay);
    due_.notify(delay); // the earlier notification wins
  }

private:
  void depart() {
    departures_.pop();
    if (!departures_.empty())
      due_.notify(departures_.top() - sc_core::sc_time_stamp());
    all_[workload_.below(all_.size())].hold();
    workload_.count_message();
  }

  std::deque<Process>& all_;
  Workload& workload_;
  sc_core::sc_event due_;
  std::priority_queue<sc_core::sc_time, std::vector<sc_core::sc_time>, std::greater<>> departures_;
};

} // namespace

int sc_main(int /*argc*/, char* argv[]) {
  Workload workload;
  std::deque<Process> processes;
  for (int number = std::stoi(argv[1]); number > 0; --number)
    processes.emplace_back(sc_core::sc_gen_unique_name("process"), processes, workload).hold();
  sc_core::sc_start(std::stod(argv[2]), sc_core::SC_SEC);
  workload.report();
  return 0;
}
