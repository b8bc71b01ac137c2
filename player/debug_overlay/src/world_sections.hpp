#pragma once

namespace tw {

class Session;

// Parts of the current ImGui window. The session's world must be current for reading.

void show_world_figures(const Session& session);
void show_process_tree();

}  // namespace tw
