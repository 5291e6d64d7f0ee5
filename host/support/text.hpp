// A text file's bytes as UTF-8. They are taken as they are unless a byte-order mark declares
// UTF-16.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace host {

class Text {
 public:
  // The bytes must outlive this. Throws std::runtime_error("NAME: the cause") for broken UTF-16.
  Text(std::string_view bytes, std::string_view name);
  // As much as is text of the first `count` bytes, to recognise a file by.
  static Text start_of(std::string_view bytes, std::size_t count) {
    return Text(bytes.substr(0, count));
  }

  // Without the mark.
  std::string_view view() const { return is_converted_ ? converted_ : unconverted_; }

 private:
  explicit Text(std::string_view bytes);

  std::string_view unconverted_;
  std::string converted_;
  bool is_converted_;
};

}  // namespace host
