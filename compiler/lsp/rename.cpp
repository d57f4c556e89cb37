#include "lsp/rename.h"

#include "host/layout.h"
#include "host/loader.h"
#include "parse/token.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace devsc::lsp {
namespace {

void require_own(const Snapshot& snapshot, Span span) {
  const host::Path library = host::real_path(host::standard_library_folder()) / "";
  if (snapshot.real_path(span.file).native().starts_with(library.native()))
    throw host::Failure(fmt::format("`{}` belongs to the standard library", snapshot.sources.text(span)));
}

void require_name(const std::string& text) {
  source::SourceSet sources;
  const parse::Token first = parse::tokenize(sources, sources.add("", text)).front();
  if (first.is(text) && (first.kind == parse::TokenKind::Reserved || text == "_"))
    throw host::Failure(fmt::format("`{}` is reserved", text));
  if (!first.is(text) || first.kind != parse::TokenKind::Name)
    throw host::Failure(fmt::format("`{}` is not a name: use letters, digits and `_`, and no digit first", text));
}

/// An error can keep the checker from reaching a use, which would then be left behind.
void require_all_understood(const Snapshot& snapshot, std::string_view word) {
  if (!snapshot.diagnostics.has_errors())
    return;
  for (const parse::Token& token : parse::tokenize(snapshot.sources, snapshot.main))
    if (token.kind == parse::TokenKind::Name && token.is(word) && !snapshot.name_at(token.span.begin))
      throw host::Failure(fmt::format("an error hides what `{}` means at {}; mend that first", word,
                                      snapshot.sources.location(token.span)));
}

Texts renamed_texts(Texts texts, const Mentions& mentions, const std::string& new_name) {
  for (const auto& [place, mention] : std::views::reverse(mentions)) {
    const Span span = mention.span;
    std::string& text = texts.try_emplace(place.first, mention.snapshot->sources.file(span.file).text()).first->second;
    text.replace(span.begin, span.end - span.begin, new_name);
  }
  return texts;
}

void require_no_new_error(const Snapshot& before, const Snapshot& after) {
  if (after.diagnostics.error_count() <= before.diagnostics.error_count())
    return;
  const std::vector<source::Diagnostic> old = before.diagnostics.sorted();
  for (const source::Diagnostic& each : after.diagnostics.sorted())
    if (each.severity == source::Severity::Error &&
        std::ranges::find(old, each.message, &source::Diagnostic::message) == old.end())
      throw host::Failure(fmt::format("that name would cause an error at {}: {}",
                                      after.sources.location(each.primary.span), each.message));
}

/// Where a span of `before` begins once each mention has grown by `growth` bytes.
Span moved(const Snapshot& before, Span span, const Mentions& mentions, std::ptrdiff_t growth) {
  const Place place = place_of(before, span);
  const auto earlier = std::distance(mentions.lower_bound({place.first, 0}), mentions.lower_bound(place));
  return {span.file, static_cast<std::uint32_t>(span.begin + (earlier * growth))};
}

void require_same_meaning(const Snapshot& before, const Snapshot& after, const Mentions& mentions,
                          std::string_view old_name, std::string_view new_name) {
  const std::ptrdiff_t growth = std::ssize(new_name) - std::ssize(old_name);
  std::set<std::pair<Span, Span>> expected;
  for (const NameUse& name : before.names)
    if (const std::string_view text = before.sources.text(name.use); text == old_name || text == new_name)
      expected.emplace(moved(before, name.use, mentions, growth), moved(before, name.definition, mentions, growth));
  std::set<std::pair<Span, Span>> found;
  for (const NameUse& name : after.names)
    if (const std::string_view text = after.sources.text(name.use); text == old_name || text == new_name)
      found.emplace(Span{name.use.file, name.use.begin}, Span{name.definition.file, name.definition.begin});
  const auto [lost, gained] = std::ranges::mismatch(expected, found);
  if (lost != expected.end() || gained != found.end())
    throw host::Failure(fmt::format("that would change what `{}` means at {}", new_name,
                                    after.sources.location((gained == found.end() ? lost : gained)->first)));
}

} // namespace

const NameUse& renamable_at(const Snapshot& snapshot, std::uint32_t offset) {
  const NameUse* name = snapshot.name_at(offset);
  if (!name || is_import(*name))
    throw host::Failure("only a name that a model declares can be renamed");
  require_own(snapshot, name->definition);
  return *name;
}

Mentions plan_rename(const Workspace& workspace, const Snapshot& origin, std::uint32_t offset,
                     const std::string& new_name) {
  const NameUse& name = renamable_at(origin, offset);
  require_name(new_name);
  const std::string_view old_name = origin.sources.text(name.use);
  // The new name may capture a word in a file that has no use for the old one.
  const std::vector<SnapshotPtr> snapshots = workspace.snapshots_mentioning({old_name, new_name}, origin);
  Mentions mentions = find_mentions(origin, name, snapshots);
  for (const auto& [place, mention] : mentions)
    require_own(*mention.snapshot, mention.span);
  const Texts texts = renamed_texts(workspace.buffers(), mentions, new_name);
  for (const SnapshotPtr& before : snapshots) {
    const auto is_read = [&](const auto& each) { return std::ranges::count(before->real_paths, each.first.first) > 0; };
    if (std::ranges::none_of(mentions, is_read))
      continue;
    require_all_understood(*before, old_name);
    const Snapshot after(before->file().name(), texts);
    require_no_new_error(*before, after);
    require_same_meaning(*before, after, mentions, old_name, new_name);
  }
  return mentions;
}

} // namespace devsc::lsp
