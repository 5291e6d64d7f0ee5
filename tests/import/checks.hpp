// What the cases of this suite share.
#pragma once

#include "tests/import/desk.hpp"
#include "tests/support/catch.hpp"

namespace import_test {

// The message of what `work` throws, or else "nothing".
std::string thrown_by(const auto& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "nothing";
}

inline bool has(const std::string& text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

}  // namespace import_test

#define CHECK_REFUSED(expression, cause) CHECK(has(thrown_by([&] { (void)(expression); }), cause))
