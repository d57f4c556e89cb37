#include "main/simulator.h"

int main(int argc, char** argv) {
  return devs::run_as_process(
      [&](devs::Host host) { return devs::run_simulator(devs::devs_program, {argv, argv + argc}, host); });
}
