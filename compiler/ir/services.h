#pragma once

#include <cstdint>
#include <string_view>

namespace devsc::ir {

/// What the scheduler of a model with processes asks of the runtime: the `value` of Op::Service.
enum class Service : std::uint8_t {
  Stream,          ///< (), the position of the component's random stream
  SetStream,       ///< (position)
  DeriveKey,       ///< (parent, part); see random/stream.h
  MostTurns,       ///< (): `--max-steps`
  DueAfter,        ///< (time), the time that far from now; `inf` if it is past the last tick
  IsTraced,        ///< ()
  Trace,           ///< (process, whether it has just been started)
  IsMeasured,      ///< (): whether statistics are gathered
  SetLevel,        ///< (meter, value, weight), counting from the first meter of the model's resources
  RecordSample,    ///< (meter, time)
  FailInALoop,     ///< ()
  FailWithTooMany, ///< (most processes)
  Ask,             ///< (question, a, b), of a devs::Oracle; only verify/ makes this

  // For a model with equations; see devs/calls/equations.h. The scheduler has no functions for these.
  FollowCurve, ///< ()
  PlanStep,    ///< ()
  Branch,      ///< (bool, int or time; two reals or times, whose difference is the gap)
  ValueOf,     ///< (real)
  Link,        ///< (value, a, its slope, b, its slope)
};

/// The function of stdlib/detail/scheduler.devs that stands for it.
constexpr std::string_view name_of(Service service) {
  switch (service) {
  case Service::Stream:
    return "stream";
  case Service::SetStream:
    return "set_stream";
  case Service::DeriveKey:
    return "derive_key";
  case Service::MostTurns:
    return "most_turns";
  case Service::DueAfter:
    return "due_after";
  case Service::IsTraced:
    return "is_traced";
  case Service::Trace:
    return "trace";
  case Service::IsMeasured:
    return "is_measured";
  case Service::SetLevel:
    return "set_level";
  case Service::RecordSample:
    return "record_sample";
  case Service::FailInALoop:
    return "fail_in_a_loop";
  case Service::Ask:
    return "ask";
  case Service::FailWithTooMany:
    return "fail_with_too_many";
  default:
    return "";
  }
}

} // namespace devsc::ir
