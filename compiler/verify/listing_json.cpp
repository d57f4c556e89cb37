#include "text/format.h"
#include "verify/join.h"
#include "verify/listing.h"

#include <fmt/core.h>

namespace devsc::verify {
namespace {

std::string json_string(const std::string& text) {
  std::string out;
  devs::append_quoted(out, text);
  return out;
}

/// A number, or else a string.
std::string json_time(const std::string& text) {
  return text.find_first_not_of("-.0123456789") == std::string::npos ? text : json_string(text);
}

std::string json_vertex(const Listing& listing, const Listing::Node& vertex) {
  const auto name = [&](std::size_t component) { return json_string(listing.names[component]); };
  const std::string states = join(vertex.states, ",", [&](const Listing::State& state) {
    return fmt::format(R"({}:{{"state":{},"lifespan":{},"due":{}}})", name(&state - vertex.states.data()), state.json,
                       json_time(state.lifespan), state.is_due);
  });
  const std::string zone = join(vertex.zone, ",", [&](const Listing::Constraint& bound) {
    return fmt::format(R"({{"elapsed":{},{}"least":{},"most":{}}})", name(bound.component),
                       bound.minus == no_id ? "" : R"("minus":)" + name(bound.minus) + ",", json_time(bound.least),
                       json_time(bound.most));
  });
  return fmt::format(R"({{"id":{},"components":{{{}}},"zone":[{}],"inputs_taken":{},"violation":{}}})",
                     &vertex - listing.vertices.data(), states, zone, vertex.inputs_taken, vertex.is_violation);
}

std::string json_edge(const Listing& listing, const Listing::Arrow& edge) {
  return fmt::format(R"({{"from":{},"to":{},"due":[{}],"inputs":[{}],"outputs":[{}]}})", edge.from, edge.to,
                     join(edge.due, ",", [&](std::uint32_t id) { return json_string(listing.names[id]); }),
                     join(edge.inputs, ",", json_string), join(edge.outputs, ",", json_string));
}

} // namespace

std::string to_json(const Listing& listing) {
  return fmt::format("{{\"model\":{},\n\"vertices\":[\n{}\n],\n\"edges\":[\n{}\n]}}\n", json_string(listing.model),
                     join(listing.vertices, ",\n", [&](const auto& vertex) { return json_vertex(listing, vertex); }),
                     join(listing.edges, ",\n", [&](const auto& edge) { return json_edge(listing, edge); }));
}

} // namespace devsc::verify
