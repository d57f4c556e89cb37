#pragma once

// Split runs; see kernel/part.h. Only a program with a delay calls these.

#include "devs/abi.h"
#include "devs/routes.h"

#include <cstdint>

namespace devs {
extern "C" {

/// False if the work that follows is another part's. Otherwise `devs_end_claim` follows that work.
bool devs_claim(Context* context, Vertex vertex);
void devs_end_claim(Context* context);

// The survey; see delays/survey.h.
bool devs_is_surveyed(const Context* context);
void devs_survey_link(Context* context, const Site* site, Vertex from, Vertex to, Time least_delay);
// These give hubs. Of an instance they mean this port, or all of its elements.
Vertex devs_survey_array(Context* context, std::uint32_t group, std::uint32_t port, Time least_delay);
Vertex devs_survey_port_array(Context* context, std::uint32_t instance, std::uint32_t port, Time least_delay);
/// All within the current instance must be in one part.
void devs_survey_tie(Context* context, const Site* site);
/// The same for the top model.
void devs_survey_tie_all(Context* context, const Site* site);
void devs_survey_member(Context* context, std::uint32_t family);

} // extern "C"
} // namespace devs
