#include <tickwork/process/process_base.hpp>

#include "call.hpp"
#include "lifecycle.hpp"
#include "placement.hpp"
#include "visit.hpp"

namespace tw {

Status ProcessBase::status() const {
  if (tw_node.dead) return Status::dead;
  if (tw_node.initialising) return Status::init;
  if (!tw_node.initialised) {
    const bool waiting = tw_node.action != nullptr && tw_node.action->type->initialises;
    return waiting ? Status::init : Status::ready;
  }
  if (tw_node.switching) return Status::transition;
  return tw_node.next_state != nullptr ? Status::pending : Status::suspended;
}

std::string_view ProcessBase::state_name() const {
  return tw_node.state != nullptr ? tw_node.state->name : std::string_view();
}

ProcessHandle ProcessBase::parent() const { return detail::handle_of(tw_node.parent); }

ProcessHandle ProcessBase::first_child() const { return detail::handle_of(tw_node.first_child); }

ProcessHandle ProcessBase::next_sibling() const { return detail::handle_of(tw_node.next_sibling); }

void ProcessBase::set_parent(ProcessHandle parent) {
  if (tw_node.dead) return;
  detail::Node& adopter = parent->tw_node;
  for (const detail::Node* above = &adopter; above != nullptr; above = above->parent) {
    if (above == &tw_node || tw_node.handle.id <= detail::built_in_node_count) {
      fail("process.bad_parent",
           {type().name, '#', handle().id, " cannot move under ", adopter.type->name, '#',
            parent.id},
           {"A process cannot move into its own branch, and a built-in bucket cannot move."}, {});
    }
  }
  detail::Runtime& runtime = detail::runtime();
  detail::unlink_from_parent(tw_node);
  detail::link_last(adopter, tw_node);
  detail::refresh_blocking(runtime, tw_node);
  runtime.moved.push_back(tw_node.handle);
  detail::settle_order(runtime);
}

void ProcessBase::set_mask(Mask mask) { detail::change_mask(detail::runtime(), tw_node, mask); }

void ProcessBase::kill() { detail::end_branch(detail::runtime(), tw_node, Ending::killed); }

void ProcessBase::kill_children() {
  Vector<ProcessHandle> children;
  for (const detail::Node* child = tw_node.first_child; child != nullptr && !tw_node.dead;
       child = child->next_sibling) {
    children.push_back(child->handle);
  }
  for (const ProcessHandle child : children) child.kill();
}

std::uint32_t ProcessBase::seen_entity_id() const {
  for (const detail::Node* node = &tw_node; node != nullptr; node = node->parent) {
    if (node->entity != 0) return node->entity;
  }
  return 0;
}

bool ProcessBase::run_scheduled() {
  if (tw_node.dead || tw_node.action == nullptr) return false;
  detail::Runtime& runtime = detail::runtime();
  {
    const detail::Call keeps_valid(runtime, &tw_node, detail::CallKind::process_hook, "action");
    detail::run_action(runtime, tw_node);
  }
  detail::reap(runtime);
  return true;
}

void ProcessBase::schedule_init_from_entity() {
  const ProcessType& own = type();
  TW_ASSERT(own.init != nullptr, "a bucket cannot be initialised");
  detail::schedule_action(
      *this, own.init_from_entity != nullptr ? *own.init_from_entity : *own.init, nullptr);
}

}  // namespace tw
