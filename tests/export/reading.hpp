// What the cases of this suite share.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/import/checks.hpp"

namespace export_test {

using namespace import_test;
using nlohmann::json;

// What read_back.py finds in each.
json read_back(const Strings& paths);
// Runs `voxbeam convert`, which must succeed, and returns its report.
json convert(const std::string& arguments);
bool warns(const json& report, std::string_view part);

// A scene's table for one cell, or for a box up to but not including `to`.
std::string cell(Int3 at, std::string_view look, int turn = 0);
std::string box(Int3 from, Int3 to, std::string_view look);

}  // namespace export_test
