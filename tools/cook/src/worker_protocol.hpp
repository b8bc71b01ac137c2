#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

// The cooker sends a worker messages, each after its size in 8 bytes: a job, or the reply to a
// question. The worker's own lines start with a mark, since an importer may print too. Each is a
// letter and an argument in hexadecimal, which no path can break.

namespace tw::cook {

inline constexpr std::string_view worker_mark = "\036tickwork:";

enum class Question : char {
  locate = 'f',  ///< Where to read a path, or nothing.
  list = 'l',
  other_paths = 'o',
  moves_hash = 'm',
  name_of_id = 'i',
  done = 'd',  ///< The job's results are written. It has no reply.
};

struct JobItem {
  std::string path;
  std::string name;
  std::vector<std::string> settings;  ///< Cooked JSON objects. The later ones win.
  std::uint64_t key = 0;
  std::string result_file;
};

struct Job {
  std::string importer;
  bool is_scan = false;
  CookTarget target;
  std::vector<JobItem> items;
};

[[nodiscard]] std::string job_message(const Job& job);
[[nodiscard]] Job read_job(std::string_view body);
[[nodiscard]] std::string reply_message(const std::vector<std::string>& texts);
[[nodiscard]] std::vector<std::string> read_reply(std::string_view body);

[[nodiscard]] std::string question_line(Question question, std::string_view argument);
/// Of what follows the mark.
[[nodiscard]] std::pair<Question, std::string> read_question(std::string_view line);

}  // namespace tw::cook
