#include "flags.hpp"

#include <algorithm>

#include "flag_table.hpp"
#include "net_flags.hpp"

namespace tw {
namespace {

constexpr std::string_view wrong_call_code = "player.usage";

bool is_optional_value(std::string_view usage) {
  return usage.starts_with('[') && usage.ends_with(']');
}

class FlagParser {
public:
  FlagParser(std::span<const std::string> arguments, std::span<const FrontendFlag> frontend_flags)
      : rest_(arguments), frontend_flags_(frontend_flags) {}

  Result<PlayerOptions> parse() {
    while (!rest_.empty()) {
      if (const Result<> read = read_flag(); !read) return failure(read.error());
    }
    const Result<> consistent = choose_job().and_then([this] { return check_pairs(); });
    if (!consistent) return failure(consistent.error());
    return std::move(options_);
  }

private:
  std::string_view take() {
    const std::string_view word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  /// `attached` is what followed an '='. A flag without values gives one that is empty.
  Result<std::vector<std::string_view>> take_values(std::string_view name, std::string_view usage,
                                                    std::optional<std::string_view> attached) {
    if (usage.empty() && attached) return failure(wrong_call({name, " takes no value"}));
    if (usage.empty() || is_optional_value(usage)) return std::vector{attached.value_or("")};
    std::vector<std::string_view> values;
    if (attached) values.push_back(*attached);
    while (std::ssize(values) <= std::ranges::count(usage, ' ')) {
      if (rest_.empty() || rest_.front().starts_with("--")) {
        return failure(wrong_call({name, " needs ", usage}));
      }
      values.push_back(take());
    }
    return values;
  }

  Result<> read_flag() {
    std::string_view name = take();
    if (name == "-h") name = "--help";
    std::optional<std::string_view> attached;
    if (const std::size_t equals = name.find('='); equals != std::string_view::npos) {
      attached = name.substr(equals + 1);
      name = name.substr(0, equals);
    }
    const std::span<const Flag> flags = player_flags();
    const auto flag = std::ranges::find(flags, name, &Flag::name);
    if (flag == flags.end()) return read_frontend_flag(name, attached);

    const auto values = take_values(name, flag->value, attached);
    if (!values) return failure(values.error());
    for (const std::string_view value : *values) {
      if (const Result<> stored = flag->store(options_, value); !stored) {
        return failure(
            wrong_call({name, " needs ", stored.error().message, ", not '", value, "'"}));
      }
    }
    given_.push_back(&*flag);
    return {};
  }

  Result<> read_frontend_flag(std::string_view name, std::optional<std::string_view> attached) {
    const auto flag = std::ranges::find(frontend_flags_, name, &FrontendFlag::name);
    if (flag == frontend_flags_.end()) return failure(unknown_flag(name));
    const auto values = take_values(name, flag->value, attached);
    if (!values) return failure(values.error());
    for (const std::string_view value : *values) {
      if (flag->accepts != nullptr && !flag->accepts(value)) {
        return failure(wrong_call({name, " needs ", flag->value, ", not '", value, "'"}));
      }
      options_.frontend_flags.emplace_back(name, value);
    }
    return {};
  }

  [[nodiscard]] Diagnostic unknown_flag(std::string_view name) const {
    if (!given_.empty() && is_optional_value(given_.back()->value) && !name.starts_with('-')) {
      return wrong_call({"'", name, "' is not a flag"},
                        concat({"Did you mean ", given_.back()->name, "=", name, "?"}));
    }
    std::vector<std::string_view> names;
    for (const Flag& flag : player_flags()) names.push_back(flag.name);
    for (const FrontendFlag& flag : frontend_flags_) names.push_back(flag.name);
    const std::string_view nearest = nearest_name(name, names);
    return wrong_call({"'", name, "' is not a flag"},
                      nearest.empty() ? "" : concat({"Did you mean '", nearest, "'?"}));
  }

  Result<> choose_job() {
    // A later job in the enumeration wins, so that --against outranks --replay, and --help all.
    const Flag* chooser = nullptr;
    for (const Flag* flag : given_) {
      if (flag->chooses <= options_.job) continue;
      options_.job = flag->chooses;
      chooser = flag;
    }
    for (const Flag* flag : given_) {
      if (options_.job == PlayerJob::help || (flag->jobs & job_bit(options_.job)) != 0) continue;
      if (chooser != nullptr) {
        return failure(wrong_call({flag->name, " cannot be used with ", chooser->name}));
      }
      const auto needed = std::ranges::find_if(player_flags(), [flag](const Flag& other) {
        return other.jobs != ~0U && other.chooses != PlayerJob::run &&
               (flag->jobs & job_bit(other.chooses)) != 0;
      });
      return failure(wrong_call({flag->name, " needs ", needed->name}));
    }
    return {};
  }

  [[nodiscard]] Result<> check_pairs() const {
    const PlayerOptions& given = options_;
    const std::pair<bool, std::string_view> mistakes[] = {
        {!given.against.empty() && given.replay.empty(), "--against needs --replay"},
        {given.diff.size() > 2, "--diff can be given only once"},
        {!given.load.empty() && !given.scene.empty(), "--scene cannot be used with --load"},
        {!given.record.empty() && given.no_record, "--record cannot be used with --no-record"},
        {!given.save.empty() && given.save == given.record, "--save and --record name one file"},
        {given.update && given.shuffle_messages, "--update cannot be used with --shuffle-messages"},
        {given.inspect && given.json, "--inspect cannot be used with --json"},
        {given.inspect && given.ticks, "--inspect cannot be used with --ticks"},
        {given.inspect && given.state_at, "--inspect cannot be used with --state-at"},
        {given.no_cosmetic && !given.state_at, "--no-cosmetic needs --state-at"}};
    for (const auto& [made, message] : mistakes) {
      if (made && given.job != PlayerJob::help) return failure(wrong_call({message}));
    }
    return given.job == PlayerJob::help ? Result<>() : check_net_flags(given);
  }

  std::span<const std::string> rest_;
  std::span<const FrontendFlag> frontend_flags_;
  PlayerOptions options_;
  std::vector<const Flag*> given_;
};

std::string help_line(std::string_view name, std::string_view value, std::string_view help) {
  constexpr std::size_t help_column = 27;
  std::string line = is_optional_value(value) ? concat({"  ", name, "[=", value.substr(1)})
                                              : concat({"  ", name, " ", value});
  line.resize(std::max(line.size() + 1, help_column), ' ');
  return concat({line, help, "\n"});
}

}  // namespace

Result<PlayerOptions> parse_flags(std::span<const std::string> arguments,
                                  std::span<const FrontendFlag> frontend_flags) {
  return FlagParser(arguments, frontend_flags).parse();
}

std::string help_text(std::span<const FrontendFlag> frontend_flags) {
  std::string text = "Plays a Tickwork game, or studies its replays and saves.\n\n";
  for (const Flag& flag : player_flags()) text += help_line(flag.name, flag.value, flag.help);
  for (const FrontendFlag& flag : frontend_flags)
    text += help_line(flag.name, flag.value, flag.help);
  return text +
         "\nExamples:\n"
         "  game --headless --input random --ticks 3600 --record run.twreplay\n"
         "  game --host 7777 --players 2, and elsewhere: game --join 192.168.1.20:7777\n"
         "  game --replay run.twreplay --state-at 600\n";
}

Diagnostic wrong_call(TextPieces message, std::string remedy) {
  return {.code = std::string(wrong_call_code),
          .message = concat(message),
          .remedy = remedy.empty() ? "--help lists the flags." : std::move(remedy)};
}

bool is_wrong_call(const Diagnostic& diagnostic) { return diagnostic.code == wrong_call_code; }

}  // namespace tw
