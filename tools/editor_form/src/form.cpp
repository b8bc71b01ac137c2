#include <algorithm>

#include <tickwork/editor_form/form.hpp>
#include <tickwork/state/path_syntax.hpp>

namespace tw::editor {
namespace {

bool extend_chain(const std::vector<FormField>& fields, std::string_view path,
                  std::vector<const FormField*>& chain) {
  for (const FormField& field : fields) {
    // A group that only gathers fields, such as the transform, has no path of its own.
    if (!path.starts_with(field.path)) continue;
    chain.push_back(&field);
    if (field.path == path || extend_chain(field.children, path, chain)) return true;
    chain.pop_back();
  }
  return false;
}

bool is_a_list(const FormField* field) { return field->kind == FieldKind::list; }

unsigned differences(const FormField& field, const FormField& other) {
  if (field.kind == FieldKind::layers)
    return static_cast<unsigned>(field.value.as_int64() ^ other.value.as_int64());
  if (field.kind != FieldKind::numbers) return field.value == other.value ? 0 : 1;
  unsigned bits = 0;
  for (std::size_t at = 0; at < field.value.size(); ++at) {
    if (!(field.value.at(at) == other.value.at(at))) bits |= 1U << at;
  }
  return bits;
}

void keep_common(std::vector<FormField>& fields, const std::vector<FormField>& others) {
  std::vector<FormField> common;
  for (FormField& field : fields) {
    const auto other = std::ranges::find_if(others, [&](const FormField& each) {
      return each.path == field.path && each.label == field.label && each.kind == field.kind &&
             each.type == field.type;
    });
    if (other == others.end()) continue;
    field.mixed |= differences(field, *other);
    field.origin = std::max(field.origin, other->origin);
    keep_common(field.children, other->children);
    common.push_back(std::move(field));
  }
  fields = std::move(common);
}

bool erase_item(Json& list, const Json& item) {
  const auto found = std::ranges::find(list.items(), item);
  if (found == list.items().end()) return false;
  list.erase_at(found - list.items().begin());
  return true;
}

}  // namespace

std::string path_with(std::string path, std::string_view key) {
  path_syntax::append_key(path, key);
  return path;
}

std::string label_of(std::string_view key) {
  std::string label(key);
  std::ranges::replace(label, '_', ' ');
  if (label.ends_with("2d") || label.ends_with("3d")) label.back() = 'D';
  if (label.ends_with(" x") || label.ends_with(" y")) label.back() += 'A' - 'a';
  if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
  return label;
}

Form::Chain Form::chain_to(std::string_view path) const {
  Chain chain;
  if (!path.empty()) extend_chain(fields_, path, chain);
  return chain;
}

const FormField* Form::find(std::string_view path) const {
  const Chain chain = chain_to(path);
  return chain.empty() ? nullptr : chain.back();
}

void Form::intersect(const Form& other) {
  keep_common(fields_, other.fields_);
  // What any of them lacks can be added, and `add` leaves alone those that have it.
  for (const FormAddition& addition : other.additions_) {
    const auto is_same = [&](const FormAddition& each) {
      return each.path == addition.path && each.label == addition.label;
    };
    if (std::ranges::none_of(additions_, is_same)) additions_.push_back(addition);
  }
}

Json Form::operation(std::string_view name, std::string_view path) const {
  Json made = Json::object({{"op", name}, {"document", subject_.document}});
  if (!subject_.entity.empty()) made.set("entity", subject_.entity);
  if (!path.empty()) made.set("path", path);
  return made;
}

/// A list is written whole, since its default items are in no file. So is a new file.
Json Form::write(const Chain& chain, Json value) const {
  const auto outermost = subject_.exists ? std::ranges::find_if(chain, is_a_list) : chain.begin();
  auto at = chain.end() - 1;
  for (; at > outermost; --at) {
    const FormField& holder = **(at - 1);
    const bool is_fresh = holder.kind != FieldKind::list && holder.origin == FieldOrigin::unset;
    Json whole = is_fresh ? Json::object() : holder.value;
    if (holder.kind == FieldKind::list) {
      whole.at(static_cast<std::size_t>(*at - holder.children.data())) = std::move(value);
    } else {
      whole.set((*at)->key, std::move(value));
    }
    value = std::move(whole);
  }
  Json made = subject_.exists ? operation("set", (*at)->path) : operation("create_document", "");
  made.set("value", subject_.exists ? std::move(value) : Json::object({{(*at)->key, value}}));
  return made;
}

Json Form::change(std::string_view path, const std::function<void(Json&)>& how) const {
  const Chain chain = chain_to(path);
  if (chain.empty()) return {};
  Json value = chain.back()->value;
  how(value);
  if (value == chain.back()->value) return {};
  // The old type's fields would be unknown to the new one.
  if (path == "process.type") return write({chain.front()}, std::move(value));
  return write(chain, std::move(value));
}

Json Form::set(std::string_view path, Json value) const {
  return change(path, [&](Json& old) { old = std::move(value); });
}

Json Form::include_name(std::string_view path, const std::string& name, bool is_included) const {
  const Chain chain = chain_to(path);
  if (chain.empty()) return {};
  Json names = chain.back()->value;
  if (erase_item(names, name) == is_included) return {};
  if (path == "tags" && !subject_.effective.is_null()) {
    // An instance lists only the tags that it adds, and those that it drops.
    names = subject_.own.contains("tags") ? subject_.own.at("tags") : Json::array();
    if (erase_item(names, is_included ? "-" + name : name)) {
      return names.size() > 0 ? write(chain, std::move(names)) : reset(path);
    }
    names.push_back(is_included ? name : "-" + name);
  } else if (is_included) {
    names.push_back(name);
  }
  return write(chain, std::move(names));
}

Json Form::grow(std::string_view path, std::string_view key) const {
  Chain chain = chain_to(path);
  if (chain.empty()) return {};
  const FormField& field = *chain.back();
  if (field.kind == FieldKind::absent) return write(chain, field.blank);
  if (field.kind == FieldKind::list) {
    return change(path, [&](Json& list) { list.push_back(field.blank); });
  }
  if (field.kind != FieldKind::map || key.empty() || field.value.contains(key)) return {};
  FormField entry;
  entry.key = key;
  entry.path = path_with(field.path, key);
  chain.push_back(&entry);
  return write(chain, field.blank);
}

Json Form::add(const FormAddition& addition) const {
  const FormField* present = find(addition.path);
  if (present != nullptr && present->kind != FieldKind::dropped) return {};
  if (present != nullptr && addition.path != "process") return reset(addition.path);
  Json made = operation("set", addition.path);
  made.set("value", addition.value);
  return made;
}

Json Form::remove(std::string_view path) const {
  Chain chain = chain_to(path);
  if (chain.empty()) return {};
  const FormField& field = *chain.back();
  chain.pop_back();
  if (std::ranges::none_of(chain, is_a_list)) {
    // An optional value that is there by default goes by being written as null.
    return field.origin == FieldOrigin::unset ? set(path, {}) : operation("remove", path);
  }
  const FormField& holder = *chain.back();
  Json rest = holder.value;
  if (holder.kind == FieldKind::list) {
    rest.erase_at(static_cast<std::size_t>(&field - holder.children.data()));
  } else {
    rest.erase(field.key);
  }
  return write(chain, std::move(rest));
}

Json Form::reset(std::string_view path) const {
  const bool is_instance = !subject_.effective.is_null();
  if (path.empty()) return is_instance ? operation("revert", "") : Json();
  const Chain chain = chain_to(path);
  if (chain.empty() || chain.back()->origin < FieldOrigin::own) return {};
  const auto list = std::ranges::find_if(chain, is_a_list);
  if (is_instance) return operation("revert", list != chain.end() ? (*list)->path : path);
  return remove(path);
}

Json Form::apply(std::string_view path) const {
  if (subject_.effective.is_null()) return {};
  if (path.empty()) return operation("apply_overrides", "");
  const Chain chain = chain_to(path);
  if (chain.empty() || chain.back()->origin != FieldOrigin::overriding) return {};
  const auto list = std::ranges::find_if(chain, is_a_list);
  return operation("apply_overrides", list != chain.end() ? (*list)->path : path);
}

}  // namespace tw::editor
