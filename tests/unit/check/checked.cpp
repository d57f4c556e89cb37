#include "check/checked.h"

#include "source/render.h"

Checked::Checked(std::string text, const std::map<std::string, std::string>& files, std::optional<std::string> top) {
  using namespace devsc;
  const auto load = [&](const source::ImportRequest& request) -> std::variant<source::FileId, source::LoadFailure> {
    if (const auto known = sources.find(request.target))
      return *known;
    if (!files.contains(request.target))
      return source::LoadFailure{"there is no such file"};
    return sources.add(request.target, files.at(request.target));
  };
  const auto record = [&](const check::NameUse& use) { names.push_back(use); };
  source::Diagnostics reported;
  program = check::check(sources, sources.add("main.devs", std::move(text)), {load, std::move(top), record}, reported);
  diagnostics = reported.sorted();
  passed = !reported.has_errors();
}

std::string Checked::codes() const {
  std::string text;
  for (const auto& diagnostic : diagnostics)
    text += (text.empty() ? "" : " ") + std::string(diagnostic.code.name);
  return text;
}

std::string Checked::rendered() const {
  std::string text;
  for (const auto& diagnostic : diagnostics)
    text += devsc::source::render(diagnostic, sources);
  return text;
}
