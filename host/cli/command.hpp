// One command as it declares itself: its options, the rules that join them, and its work.
// command_line.cpp hands these to CLI11.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/support/files.hpp"
#include "host/support/number_text.hpp"
#include "host/volume/output_guard.hpp"

namespace host {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitOutOfCycles = 124;

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// CLI11's own conversion would wrap negative numbers and read 010 as octal.
template <typename Number>
Number parse_number(const std::string& text, Number least,
                    Number greatest = std::numeric_limits<Number>::max()) {
  if (const auto value = number_within(text, least, greatest)) return *value;
  throw std::invalid_argument(fmt::format("'{}' is not a {}number from {} to {}", text,
                                          std::is_integral_v<Number> ? "whole " : "", least,
                                          greatest));
}

class Command {
 public:
  // It throws std::invalid_argument to refuse the value. A flag's is "on".
  using Take = std::function<void(const std::string&)>;
  struct Option {
    std::string name;  // as CLI11 takes it
    std::string type;  // empty for a flag
    std::string help;
    Take take;
    std::string group = {};
    bool required = false;
    bool repeatable = false;
  };
  // What the command does with a file, for guard_outputs(). Null leaves the file to the command.
  using Use = std::vector<std::filesystem::path> CommandFiles::*;

  Command(std::string name, std::string description, std::string example)
      : name_(std::move(name)),
        description_(std::move(description)),
        example_(std::move(example)) {}
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  // Returns the options that `work` will get, for the declarations to fill. It returns the exit
  // status, or throws a std::exception whose message is one line that names the file and the cause.
  template <typename Options>
  Options& runs(int (*work)(const Options&)) {
    const auto options = std::make_shared<Options>();
    work_ = [work, options] { return work(*options); };
    return *options;
  }

  // Each of these declares one option. The help lists them in the same order.
  Option& value(std::string name, std::string type, std::string help, Take take);
  Option& flag(std::string name, std::string help, bool& given);
  Option& choice(std::string name, const std::vector<std::string>& words, std::string help,
                 const std::function<void(int)>& take);
  Option& file(std::string name, std::string type, std::string help, OptionalPath& path, Use use);
  Option& input(const std::string& name, const std::string& type, const std::string& help,
                OptionalPath& path);
  Option& output(const std::string& name, const std::string& type, const std::string& help,
                 OptionalPath& path);
  void json(bool& given);
  void progress(bool& wanted);
  // It lifts guard_outputs().
  void force();
  void force(std::string help, bool& given);

  // Rules are applied in their order once all options are taken. They may refuse(), and may fill in
  // what one option implies.
  void rule(std::function<void()> apply) { rules_.push_back(std::move(apply)); }
  // In the order of the command line, by their long names.
  const std::vector<std::string>& given() const { return given_; }
  bool gave(std::string_view option) const;
  [[noreturn]] void refuse(std::string_view option, std::string_view cause) const;
  CommandFiles& files() { return files_; }

  // Throws if an output would replace a world or an input, unless that is forced.
  void guard_outputs() const;

  // For the parser.
  const std::string& name() const { return name_; }
  const std::string& description() const { return description_; }
  const std::string& example() const { return example_; }
  const std::list<Option>& options() const { return options_; }
  int run(std::vector<std::string> given);

 private:
  std::string name_;
  std::string description_;
  std::string example_;  // its arguments
  std::list<Option> options_;
  std::vector<std::function<void()>> rules_;
  std::function<int()> work_;

  std::vector<std::string> given_;
  CommandFiles files_;
  bool forced_ = false;
};

using Commands = std::list<Command>;

}  // namespace host
