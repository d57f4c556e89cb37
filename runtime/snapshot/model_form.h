#pragma once

#include "archive/packer.h"
#include "archive/unpacker.h"
#include "devs/abi.h"

#include <vector>

namespace devs {

/// The order in which a piece gives the fields and statistics of an atomic model's components. A piece names them once,
/// in a `Model` entry.
struct ModelForm {
  static constexpr std::size_t items = 5;

  explicit ModelForm(const ModelInfo& model);
  /// That of an entry's items. Throws Damage unless they name all that the model has.
  ModelForm(const ModelInfo& model, Unpacker in);

  void pack(Packer& out) const;

  const ModelInfo* model;
  std::vector<FieldInfo> shown, hidden;
  std::vector<const StatisticInfo*> statistics;
};

} // namespace devs
