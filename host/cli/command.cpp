#include "host/cli/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace host {

Command::Option& Command::value(std::string name, std::string type, std::string help, Take take) {
  return options_.emplace_back(
      Option{std::move(name), std::move(type), std::move(help), std::move(take)});
}

Command::Option& Command::flag(std::string name, std::string help, bool& given) {
  return value(std::move(name), "", std::move(help), [&given](auto&) { given = true; });
}

Command::Option& Command::choice(std::string name, const std::vector<std::string>& words,
                                 std::string help, const std::function<void(int)>& take) {
  const std::string listed = fmt::format("{}", fmt::join(words, "|"));
  return value(std::move(name), listed, std::move(help), [=](const std::string& text) {
    const auto word = std::ranges::find(words, text);
    if (word == words.end()) {
      throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, listed));
    }
    take(static_cast<int>(word - words.begin()));
  });
}

Command::Option& Command::file(std::string name, std::string type, std::string help,
                               OptionalPath& path, Use use) {
  return value(std::move(name), std::move(type), std::move(help), [this, &path, use](auto& text) {
    if (text.empty()) throw std::invalid_argument("the file's name is empty");
    path = text;
    if (use != nullptr) (files_.*use).emplace_back(text);
  });
}

Command::Option& Command::input(const std::string& name, const std::string& type,
                                const std::string& help, OptionalPath& path) {
  return file(name, type, help, path, &CommandFiles::inputs);
}

Command::Option& Command::output(const std::string& name, const std::string& type,
                                 const std::string& help, OptionalPath& path) {
  return file(name, type, help, path, &CommandFiles::outputs);
}

void Command::json(bool& given) { flag("--json", "Print the results as one JSON object", given); }

void Command::progress(bool& wanted) {
  wanted = isatty(STDERR_FILENO) != 0;
  flag("--progress", "Report progress even if standard error is not a terminal", wanted);
}

void Command::force() { flag("--force", "Let an output replace a world, or an input", forced_); }

void Command::force(std::string help, bool& given) {
  value("--force", "", std::move(help), [this, &given](auto&) { forced_ = given = true; });
}

bool Command::gave(std::string_view option) const {
  return std::ranges::count(given_, option) != 0;
}

void Command::refuse(std::string_view option, std::string_view cause) const {
  throw UsageError(fmt::format("{}: {} (see 'voxbeam {} --help')", option, cause, name_));
}

void Command::guard_outputs() const {
  if (!forced_) refuse_losses(files_);
}

int Command::run(std::vector<std::string> given) {
  given_ = std::move(given);
  for (const auto& apply : rules_) apply();
  guard_outputs();
  return work_();
}

}  // namespace host
