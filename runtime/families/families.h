#pragma once

#include "families/free_numbers.h"
#include "families/member_order.h"
#include "families/pooled_rows.h"
#include "families/roll.h"
#include "kernel/context.h"
#include "kernel/population.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace devs {

/// Makes and deletes the members of families. A member is built as the network is at start-up, but in entries of the
/// network's tables that it has on loan. Its outputs join the *outlets* of its family, whose routes all members share.
/// Messages reach it only through computed couplings, which look up its key, so no other route changes with it.
class Families final : public Population {
public:
  explicit Families(Context& context);

  const Roll& roll() const { return roll_; }
  const Family& operator[](std::uint32_t family) const { return roll_.families[family]; }

  // births.cpp: while a body runs
  std::uint32_t add_family(std::uint32_t group);
  std::uint32_t outlet(const Site* site, std::uint32_t family, std::uint32_t port, std::int64_t index);
  void add_invariant(std::uint32_t family, const Observer& invariant);
  void release_at_death(const TypeInfo& type, const void* value);

  // births.cpp
  void request_birth(const Site* site, std::uint32_t family, const void* birth);
  bool is_birth_requested(std::uint32_t family, const void* key) const;
  void make_first_members() override;
  std::span<const std::uint32_t> make_members() override;
  void make_members_again(const std::function<void()>& remake) override;
  void make_again(std::uint32_t family, const void* birth, Origin origin) override;

  // deaths.cpp
  void request_death(std::uint32_t member);
  void delete_members(Agenda& agenda) override;
  void let_go(std::uint32_t member) override;

  // families.cpp
  /// The family keeps the reference.
  Block* keys(std::uint32_t family, const TypeInfo& list_type);
  std::uint32_t locate(Place place, std::string& bytes) const override {
    return append_position(network_, place, bytes);
  }
  void sort(std::span<Component*> components) override { sorter_.sort(roll_, components); }
  std::unique_ptr<MemberSelector> make_selector() const override { return make_member_selector(roll_); }
  void describe(std::string& out) const override;
  std::vector<std::uint32_t> living_members() const override { return roll_.living_members(); }
  Makeup makeup(std::uint32_t member) const override;
  std::uint32_t find(std::uint32_t family, const void* key) const override {
    return roll_.families[family].index.find(key).member;
  }
  std::uint64_t& made(std::uint32_t family) override { return roll_.families[family].made; }

private:
  struct Birth {
    const Site* site;
    std::uint32_t family;
    std::uint32_t cause; ///< in `causes_`
    std::size_t word;    ///< where its value starts in `birth_words_`
  };

  // families.cpp
  const DeclarationInfo& declaration_of(std::uint32_t family) const;
  void note_change(std::uint32_t family);
  std::vector<Component*> components_of(const Member& member) const;

  // births.cpp
  void start(const std::function<void()>& make_all);
  void drop_births();
  std::uint32_t enrol(const Birth& birth, std::uint64_t serial);
  void make(const Birth& birth, std::uint64_t serial, std::uint64_t stream_key);
  void join_outlets(const Family& family, const Group& group);
  void keep_interior(std::uint32_t member);
  void take_selections();

  // deaths.cpp
  void close(std::uint32_t number, Agenda& agenda);
  void close_family(std::uint32_t number, Agenda& agenda);
  void close_component(Component& component, Agenda& agenda);
  void close_interior(const Member& member);
  void free(std::uint32_t number);

  Context& context_;
  Network& network_;
  Roll roll_;
  std::optional<PooledRows> rows_; ///< if statistics are gathered
  MemberSorter sorter_;
  FreeNumbers free_families_, free_members_, free_interiors_;
  std::uint64_t members_made_ = 0, selections_made_ = 0;
  bool has_started_ = false;

  std::vector<Birth> births_;
  std::vector<std::uint64_t> birth_words_;
  std::vector<std::string> causes_; ///< in a split run: see `Part::cause`
  std::uint32_t cause_ = 0;         ///< of the member that is being made
  std::vector<std::uint32_t> deaths_;
  std::vector<std::uint32_t> made_ids_;
};

} // namespace devs
