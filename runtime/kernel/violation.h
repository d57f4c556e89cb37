#pragma once

#include "devs/abi.h"
#include "devs/rule.h"
#include "kernel/fault.h"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace devs {

/// Unwinds from a failed check, through generated code, to the simulation, which turns it into a Fault. Checks that
/// pass cost no test of a status in any caller.
class Violation : public std::runtime_error {
public:
  Violation(const Site* site, const std::string& rule) : std::runtime_error(rule), site_(site) {}

  const Site* site() const { return site_; }

private:
  const Site* site_;
};

class ZeroTimeLoop : public std::runtime_error {
public:
  /// Within one transition.
  explicit ZeroTimeLoop(const std::string& rule) : std::runtime_error(rule) {}
  explicit ZeroTimeLoop(Loop loop) : std::runtime_error(loop.rule()), loop(std::move(loop)) {}

  Loop loop;
};

std::string explain(Rule rule, const Site& site, std::int64_t a, std::int64_t b, std::int64_t c,
                    std::int64_t ticks_per_second);

/// As in " of field `level`"; empty if the site has no subject.
std::string of_subject(const Site& site);

} // namespace devs
