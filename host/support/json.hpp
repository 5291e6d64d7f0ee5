// What --json prints.
#pragma once

#include <nlohmann/json.hpp>

#include "host/support/files.hpp"

namespace host {

// Its members keep the order in which they were added.
using Json = nlohmann::ordered_json;

// Prints one line of ASCII, so no control character of any kind. Bytes that are not UTF-8 become
// U+FFFD.
inline void print_json(const Json& object) {
  print_now(object.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n');
}

}  // namespace host
