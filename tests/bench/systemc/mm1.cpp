// Usage: mm1 CUSTOMERS
// The queue of models/mm1.devs, with method processes, which are SystemC's quickest.

#include "workload.h"

#include <deque>
#include <string>

namespace {

class Queue : public sc_core::sc_module {
public:
  SC_HAS_PROCESS(Queue);

  Queue(const sc_core::sc_module_name& name, long customers, Workload& workload)
      : sc_module(name), left_(customers), workload_(workload) {
    SC_METHOD(arrive);
    sensitive << arrival_;
    dont_initialize();
    SC_METHOD(depart);
    sensitive << departure_;
    dont_initialize();
    arrival_.notify(workload_.exponential(1));
  }

  double seconds_in_system() const { return total_; }

private:
  void arrive() {
    if (--left_ > 0)
      arrival_.notify(workload_.exponential(1));
    line_.push_back(sc_core::sc_time_stamp());
    if (line_.size() == 1)
      departure_.notify(workload_.exponential(0.8));
    workload_.count_message();
  }

  void depart() {
    total_ += (sc_core::sc_time_stamp() - line_.front()).to_seconds();
    line_.pop_front();
    if (!line_.empty())
      departure_.notify(workload_.exponential(0.8));
    workload_.count_message();
  }

  long left_;
  Workload& workload_;
  sc_core::sc_event arrival_, departure_;
  std::deque<sc_core::sc_time> line_;
  double total_ = 0;
};

} // namespace

int sc_main(int /*argc*/, char* argv[]) {
  Workload workload;
  const long customers = std::stol(argv[1]);
  Queue queue("queue", customers, workload);
  sc_core::sc_start();
  std::cout << queue.seconds_in_system() / static_cast<double>(customers) << '\n';
  workload.report();
  return 0;
}
