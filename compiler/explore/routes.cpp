#include "explore/routes.h"

#include <utility>

namespace devsc::explore {
namespace {

constexpr std::size_t most_hops = 10'000;

class RouteFinder {
public:
  RouteFinder(const ir::Program& program, const Network& network)
      : program_(program), network_(network), found_{.is_complete = network.is_whole} {}

  Routes find(Senders senders) {
    for (const auto& [from, links] : network_.links) {
      if (from.instance == 0 || (senders == Senders::All && is_atomic(from.instance))) {
        route_.from = from;
        follow(links);
      }
    }
    return std::move(found_);
  }

private:
  bool is_atomic(std::uint32_t instance) const { return program_.models[network_.instances[instance].model].atomic(); }

  void follow(const std::vector<Link>& links) {
    for (const Link& link : links) {
      const ir::Endpoint& end = link.coupling->to;
      route_.links.push_back(&link);
      if (link.to)
        reach(*link.to, false);
      else if (!end.component)
        reach({link.owner, true, end.port}, true);
      else if (hops_ < most_hops)
        for (const std::uint32_t element : network_.groups.at({link.owner, *end.component}).elements)
          reach({element, false, end.port}, true);
      route_.links.pop_back();
    }
  }

  void reach(const Terminal& to, bool at_any_index) {
    if (++hops_ >= most_hops) {
      found_.is_complete = false;
    } else if (is_atomic(to.instance)) {
      route_.to = to;
      found_.routes.push_back(route_);
    } else {
      Terminal last = to;
      last.index = at_any_index ? INT64_MAX : to.index;
      const auto end = network_.links.upper_bound(last);
      for (auto onward = network_.links.lower_bound(to); onward != end; ++onward)
        follow(onward->second);
    }
  }

  const ir::Program& program_;
  const Network& network_;
  Routes found_;
  Route route_;
  std::size_t hops_ = 0;
};

} // namespace

Routes find_routes(const ir::Program& program, const Network& network, Senders senders) {
  return RouteFinder(program, network).find(senders);
}

} // namespace devsc::explore
