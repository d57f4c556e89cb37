#pragma once

#include <systemc>

#include <cstddef>
#include <iostream>
#include <random>

/// Random numbers and counts for a SystemC model, at the nanosecond resolution of the DEVS models.
class Workload {
public:
  Workload() { sc_core::sc_set_time_resolution(1, sc_core::SC_NS); }

  sc_core::sc_time exponential(double mean_seconds) {
    return {std::exponential_distribution(1 / mean_seconds)(random_), sc_core::SC_SEC};
  }
  std::size_t below(std::size_t count) { return std::uniform_int_distribution<std::size_t>(0, count - 1)(random_); }

  /// A message stands for the sender's internal transition and the receiver's external one.
  void count_message() { ++messages_; }
  void report() const { std::cerr << "internal: " << messages_ << "\nexternal: " << messages_ << '\n'; }

private:
  std::mt19937_64 random_{std::random_device{}()};
  std::size_t messages_ = 0;
};
