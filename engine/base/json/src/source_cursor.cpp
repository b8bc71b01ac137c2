#include "source_cursor.hpp"

#include <algorithm>

namespace tw {

JsonPosition SourceCursor::take_token() {
  advance_to(text_.find_first_not_of(" \t\r\n,:", offset_));
  const JsonPosition start = position_;
  last_token_ = text_.substr(offset_, end_of_token() - offset_);
  advance_to(offset_ + last_token_.size());
  return start;
}

void SourceCursor::skip_space() { advance_to(text_.find_first_not_of(" \t\r\n", offset_)); }

void SourceCursor::advance_to(std::size_t offset) {
  for (offset = std::min(offset, text_.size()); offset_ < offset; ++offset_) {
    const auto byte = static_cast<unsigned char>(text_[offset_]);
    if (byte == '\n' || (byte == '\r' && !rest().starts_with("\r\n"))) {
      ++position_.line;
      position_.column = 1;
    } else if ((byte & 0xc0U) != 0x80U) {
      ++position_.column;
    }
  }
}

std::size_t SourceCursor::end_of_token() const {
  switch (text_[offset_]) {
    case '{':
    case '}':
    case '[':
    case ']':
      return offset_ + 1;
    case 't':
    case 'n':
      return offset_ + 4;
    case 'f':
      return offset_ + 5;
    case '"': {
      std::size_t end = offset_ + 1;
      while (text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
      return end + 1;
    }
    default:
      return std::min(text_.find_first_not_of("0123456789+-.eE", offset_), text_.size());
  }
}

}  // namespace tw
