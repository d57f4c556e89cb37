#include "delays/post_office.h"
#include "delays/survey.h"
#include "devs/calls.h"
#include <algorithm>

namespace devs {

Post* devs_make_post(Context* context) { return new PostOffice(*context); }

void devs_post(Context* context, std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Vertex destination,
               Time arrival, const void* contents) {
  static_cast<PostOffice*>(context->post)->post(delay, holder, target, destination, arrival, contents);
}

void devs_survey_link(Context* context, const Site* site, Vertex from, Vertex to, Time least_delay) {
  Survey& survey = *context->survey;
  survey.links.push({.site = site, .from = from, .to = to, .least_delay = least_delay});
  if (kind_of(to) == HubVertex)
    if (Survey::Hub& hub = survey.hubs[number_of(to)]; !hub.site || least_delay < hub.least_delay) {
      hub.least_delay = least_delay;
      hub.site = site;
    }
}

Vertex devs_survey_array(Context* context, std::uint32_t group, std::uint32_t port, Time least_delay) {
  return context->survey->hub_of(
      {.group = group, .element = 0, .count = context->network->groups[group].count, .port = port}, least_delay);
}

Vertex devs_survey_port_array(Context* context, std::uint32_t instance, std::uint32_t port, Time least_delay) {
  const Place place = context->network->place_of_instance(instance);
  return context->survey->hub_of({.group = place.group, .element = place.element, .count = 1, .port = port},
                                 least_delay);
}

void devs_survey_tie(Context* context, const Site* site) {
  context->survey->ties.push_back({.site = site, .instance = context->instance});
}

void devs_survey_tie_all(Context* context, const Site* site) {
  context->survey->ties.push_back({.site = site, .instance = 0});
}

void devs_survey_member(Context* context, std::uint32_t family) {
  std::vector<std::uint32_t>& counts = context->survey->first_members;
  counts.resize(std::max<std::size_t>(counts.size(), family + 1));
  ++counts[family];
}

} // namespace devs
