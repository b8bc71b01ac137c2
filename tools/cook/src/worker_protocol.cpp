#include "worker_protocol.hpp"

#include <charconv>

#include <tickwork/core/bytes.hpp>

namespace tw::cook {
namespace {

std::string as_message(std::string_view body) {
  std::string message;
  put_fixed(message, body.size(), 8);
  return message.append(body);
}

void put_texts(std::string& out, const std::vector<std::string>& texts) {
  put_varint(out, texts.size());
  for (const std::string& text : texts) put_text(out, text);
}

std::vector<std::string> take_texts(ByteCursor& cursor) {
  std::vector<std::string> texts(cursor.count());
  for (std::string& text : texts) text = cursor.text();
  return texts;
}

}  // namespace

std::string job_message(const Job& job) {
  std::string body;
  put_text(body, job.importer);
  put_varint(body, job.is_scan ? 1 : 0);
  put_text(body, job.target.profile);
  put_varint(body, job.target.pixel_art ? 1 : 0);
  put_varint(body, job.items.size());
  for (const JobItem& item : job.items) {
    put_text(body, item.path);
    put_text(body, item.name);
    put_texts(body, item.settings);
    put_varint(body, item.key);
    put_text(body, item.result_file);
  }
  return as_message(body);
}

Job read_job(std::string_view body) {
  ByteCursor cursor(body);
  Job job{.importer = std::string(cursor.text()),
          .is_scan = cursor.varint() != 0,
          .target = {std::string(cursor.text()), cursor.varint() != 0}};
  job.items.resize(cursor.count());
  for (JobItem& item : job.items) {
    item = {std::string(cursor.text()), std::string(cursor.text()), take_texts(cursor),
            cursor.varint(), std::string(cursor.text())};
  }
  return job;
}

std::string reply_message(const std::vector<std::string>& texts) {
  std::string body;
  put_texts(body, texts);
  return as_message(body);
}

std::vector<std::string> read_reply(std::string_view body) {
  ByteCursor cursor(body);
  return take_texts(cursor);
}

std::string question_line(Question question, std::string_view argument) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string line(worker_mark);
  line += static_cast<char>(question);
  for (const char letter : argument) {
    const auto byte = static_cast<std::uint8_t>(letter);
    line.append({digits[byte >> 4U], digits[byte & 15U]});
  }
  return line + '\n';
}

std::pair<Question, std::string> read_question(std::string_view line) {
  std::string argument;
  for (std::size_t at = 1; at + 2 <= line.size(); at += 2) {
    std::uint8_t byte = 0;
    std::from_chars(&line[at], &line[at] + 2, byte, 16);
    argument += static_cast<char>(byte);
  }
  return {line.empty() ? Question::done : static_cast<Question>(line.front()), argument};
}

}  // namespace tw::cook
