#include <tickwork/entity/filter.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/state/value_reader.hpp>

#include "store.hpp"

namespace tw {
namespace {

using TermSlots = std::span<const std::uint32_t>;

/// How a filter's terms are written: each list holds keys or tags, to have or to lack.
struct TermList {
  std::string_view name;
  bool required;
  bool tags;
};
constexpr std::array<TermList, 4> term_lists{{{"with", true, false},
                                              {"with_tags", true, true},
                                              {"without", false, false},
                                              {"without_tags", false, true}}};

TermSlots slots_of(const detail::QueryTerms& terms, bool required) {
  return required ? TermSlots(terms.required.data(), terms.required_count)
                  : TermSlots(terms.excluded.data(), terms.excluded_count);
}

template <class Visit>
void for_each_term(const detail::QueryTerms& terms, const TermList& list, Visit visit) {
  for (const std::uint32_t slot : slots_of(terms, list.required)) {
    const AnyKey& key = detail::key_in_slot(slot);
    if ((key.value_type == nullptr) == list.tags) visit(key.name);
  }
}

void read_terms(ValueReader& reader, const Json& json, const TermList& list,
                detail::QueryTerms& terms) {
  if (!reader.expect_array(json)) return;
  for (const Json& item : json.items()) {
    Name name;
    reader.read(item, name);
    const AnyKey* key =
        list.tags ? detail::find_tag(name.text()) : detail::find_program_key(name.text());
    const Name category = list.tags ? Name("tag") : Name("key");
    if (key == nullptr) {
      reader.error(item, "entity.unknown_key", {"the game has no ", category, " '", name, "'"},
                   {suggest_from_catalogue(category, name.text())});
    } else if (slots_of(terms, list.required).size() == detail::max_query_terms) {
      reader.error(item, "entity.too_many_terms",
                   {"a filter can require or exclude ", detail::max_query_terms, " keys and tags"});
    } else {
      list.required ? terms.require(*key) : terms.exclude(*key);
    }
  }
}

}  // namespace

Filter::Filter(const detail::AnyQuery& query) : terms_(query.terms()) {}

void Filter::update() {
  const detail::EntityStore* store = detail::viewed_entities();
  std::uint64_t changes = 0;
  for (const bool required : {true, false}) {
    for (const std::uint32_t slot : slots_of(terms_, required)) {
      const detail::Column* column = store != nullptr ? store->column(slot) : nullptr;
      if (column != nullptr) changes += column->changes();
    }
  }
  // A filter outside the world outlives a restore, after which the count means nothing.
  const bool can_trust_count = viewed_world().memory().contains(this);
  if (std::exchange(seen_changes_, changes) == changes && can_trust_count) {
    set_.keep();
  } else {
    Vector<Entity> matches = detail::matches_of(terms_);
    set_.replace(matches);
  }
}

void Filter::tw_hash(StateHasher& hasher) const {
  for (const TermList& list : term_lists) {
    for_each_term(terms_, list, [&](Name name) { hasher.add(name); });
    hasher.add(Name());
  }
  hasher.add(set_);
}

void Filter::tw_write(ValueWriter& writer) const {
  writer.begin_object();
  for (const TermList& list : term_lists) {
    writer.key(list.name);
    writer.begin_array(true);
    for_each_term(terms_, list, [&](Name name) { writer.write(name); });
    writer.end_array();
  }
  writer.member("found", set_);
  writer.end_object();
}

void Filter::tw_read(ValueReader& reader, const Json& json) {
  static constexpr std::array<std::string_view, 5> known{"with", "with_tags", "without",
                                                         "without_tags", "found"};
  if (!reader.expect_object(json)) return;
  *this = Filter();
  for (const JsonMember& member : json.members()) {
    std::size_t index = 0;
    while (index < known.size() && known[index] != member.key) ++index;
    if (index < term_lists.size()) {
      read_terms(reader, member.value, term_lists[index], terms_);
    } else if (index < known.size()) {
      reader.read(member.value, set_);
    } else if (reader.unknown_fields() == UnknownFields::refuse) {
      const AllowHeap allow;
      reader.report(unknown_key(member, "a filter", known));
    }
  }
}

}  // namespace tw
