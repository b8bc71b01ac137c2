#include "form_source.hpp"

#include <algorithm>

#include <tickwork/editor_widgets/panel_parts.hpp>

namespace tw::editor {
namespace {

constexpr std::size_t max_compared_entities = 100;

/// Whether the first entities that have a place have it in 3D.
bool is_in_3d(const Document& document) {
  const Node* node = document.root().first_child;
  for (int seen = 0; node != nullptr && seen < 32; ++seen, node = node->next) {
    if (const Json* position = node->body.find("position")) return position->size() > 2;
  }
  return document.root().body.contains("model");
}

/// The node that an entity is, or is inside.
const Node& owner_of(const Document& document, std::string_view entity) {
  const Node* owner = document.find(entity.substr(0, entity.find('/')));
  return owner != nullptr ? *owner : document.root();
}

bool is_instance(const Node& node) {
  return node.body.contains("prefab") && node.body.at("prefab").is_string();
}

/// Nothing if there is no such entity.
std::optional<FormSubject> subject_of(Editor& editor, const Document& document,
                                      const std::string& entity) {
  const Node& owner = owner_of(document, entity);
  std::vector<ResolvedEntity> inside = editor.expand(owner);
  const auto whole = std::ranges::find(inside, entity, &ResolvedEntity::id);
  if (whole == inside.end()) return std::nullopt;
  FormSubject subject{.document = document.path, .entity = entity, .is_in_3d = is_in_3d(document)};
  if (owner.id == entity) {
    subject.own = owner.body;
  } else if (const Json* overrides = owner.body.find("overrides")) {
    const Json* layer = overrides->find(entity.substr(owner.id.empty() ? 0 : owner.id.size() + 1));
    if (layer != nullptr) subject.own = *layer;
  }
  if (is_instance(owner)) subject.effective = std::move(whole->value);
  return subject;
}

/// Stops once `visit` says false.
void for_each_form(Editor& editor, const FormTarget& target,
                   const std::function<bool(Form)>& visit) {
  // An edit that waited its turn may be for a document that is no longer shown.
  const Document* document = editor.document_at(target.document);
  if (target.entities.empty()) {
    const bool exists = document != nullptr && !document->root().body.is_null();
    if (!exists && !target.document.ends_with(".import.json")) return;
    visit(Form::of_document({.document = target.document,
                             .own = exists ? document->root().body : Json::object(),
                             .exists = exists},
                            target.importer));
    return;
  }
  if (document == nullptr) return;
  const Document* project = editor.document_at("project.json");
  const Json* declared = project != nullptr ? project->root().body.find("keys") : nullptr;
  const Json keys = declared != nullptr ? *declared : Json();
  for (const std::string& entity : target.entities) {
    std::optional<FormSubject> subject = subject_of(editor, *document, entity);
    if (subject && !visit(Form::of_entity(*std::move(subject), editor.schema(), keys))) return;
  }
}

}  // namespace

const Node* instance_of(const Editor& editor, const std::string& entity) {
  const Document* document = editor.document();
  if (document == nullptr) return nullptr;
  const Node& owner = owner_of(*document, entity);
  return is_instance(owner) ? &owner : nullptr;
}

std::optional<Form> form_of(Editor& editor, const FormTarget& target) {
  std::optional<Form> common;
  std::size_t count = 0;
  for_each_form(editor, target, [&](Form form) {
    common ? common->intersect(form) : static_cast<void>(common = std::move(form));
    return ++count < max_compared_entities;
  });
  return common;
}

void FormEdits::send(FormTarget target, std::string label, Operation operation) {
  if (const std::size_t count = target.entities.size(); count > 0) {
    const std::string whom =
        count == 1 ? title_of_entity(editor_, target.entities.front()) : counted(count, "entity");
    if (!whom.empty()) label += " (" + whom + ")";
  }
  waiting_.push_back({std::move(target), std::move(label), std::move(operation)});
  send_next();
}

void FormEdits::send_next() {
  while (!is_sending_ && !waiting_.empty()) {
    const Waiting next = std::move(waiting_.front());
    waiting_.pop_front();
    Json operations = Json::array();
    for_each_form(editor_, next.target, [&](const Form& form) {
      if (Json operation = next.operation(form); !operation.is_null()) {
        operations.push_back(std::move(operation));
      }
      return true;
    });
    if (operations.size() == 0) continue;
    is_sending_ = true;
    editor_.edit(next.label, std::move(operations), [this](const Json& /*result*/) {
      is_sending_ = false;
      send_next();
      if (!is_sending_) on_done_();
    });
  }
}

}  // namespace tw::editor
