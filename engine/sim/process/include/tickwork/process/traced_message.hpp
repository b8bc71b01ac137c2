#pragma once

namespace tw {

class Message;

/// For a debugger's `Observer::on_event`: the message whose delivery it is being told of. Null at
/// any other time.
[[nodiscard]] const Message* traced_message();

}  // namespace tw
