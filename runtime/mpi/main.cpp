#include "main/simulator.h"
#include "mpi/cluster.h"

int main(int argc, char** argv) {
  return devs::run_as_process(
      [&](devs::Host host) { return devs::run_rank(devs::devs_program, {argv, argv + argc}, host); });
}
