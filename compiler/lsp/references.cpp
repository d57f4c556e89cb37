#include "lsp/references.h"

namespace devsc::lsp {
namespace {

struct Link {
  Place use;
  Place definition;
  Mention mention;
};

std::vector<Link> links_like(const Snapshot& origin, const NameUse& name, const std::vector<SnapshotPtr>& snapshots) {
  const std::string_view spelling = origin.sources.text(name.use);
  std::vector<Link> links;
  for (const SnapshotPtr& snapshot : snapshots)
    for (const NameUse& each : snapshot->names)
      if (is_import(name) ? is_import(each) : !is_import(each) && snapshot->sources.text(each.use) == spelling)
        links.push_back({place_of(*snapshot, each.use),
                         place_of(*snapshot, each.definition),
                         {snapshot, each.use, each.use == each.definition}});
  return links;
}

} // namespace

Mentions find_mentions(const Snapshot& origin, const NameUse& name, const std::vector<SnapshotPtr>& snapshots) {
  const std::vector<Link> links = links_like(origin, name, snapshots);
  std::set<Place> reached{place_of(origin, name.definition)};
  Mentions mentions;
  for (std::size_t known = 0; known != reached.size();) {
    known = reached.size();
    for (const Link& link : links) {
      if (reached.contains(link.use) || reached.contains(link.definition)) {
        reached.insert({link.use, link.definition});
        mentions.emplace(link.use, link.mention);
      }
    }
  }
  return mentions;
}

} // namespace devsc::lsp
