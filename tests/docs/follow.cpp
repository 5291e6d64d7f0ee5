#include "tests/docs/follow.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <png.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <stdexcept>

#include "tests/docs/terminal.hpp"

namespace docs {
namespace {

namespace fs = std::filesystem;

struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string free_port() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  const bool found =
      bind(listener, generic, size) == 0 && getsockname(listener, generic, &size) == 0;
  close(listener);
  if (!found) throw Mismatch("there is no free port");
  return std::to_string(ntohs(address.sin_port));
}

std::string single_spaced(const std::string& text) {
  static const std::regex kSpaces("\\s+");
  return std::regex_replace(text, kSpaces, " ");
}

// Each line must come, in order. `...` stands for anything, and any spaces for any others.
void require_shown(const std::string& output, const std::vector<std::string>& lines) {
  static const std::regex kGap(" *\\.\\.\\. *|^ +| +$");
  const std::string shown = single_spaced(output);
  std::size_t at = 0;
  for (const std::string& line : lines) {
    for (std::sregex_token_iterator part(line.begin(), line.end(), kGap, -1), end; part != end;
         ++part) {
      const std::string wanted = single_spaced(*part);
      at = shown.find(wanted, at);
      if (at == std::string::npos) throw Mismatch(fmt::format("'{}' is not in:\n{}", line, output));
      at += wanted.size();
    }
  }
}

std::string run(Terminal& terminal, const std::string& commands, int allowed_status = 0) {
  const support::Outcome outcome = terminal.run(commands);
  if (outcome.status != 0 && outcome.status != allowed_status) {
    throw Mismatch(fmt::format("status {} from:\n{}{}", outcome.status, commands, outcome.output));
  }
  return outcome.output;
}

// Commands follow "$ ", and go on after a backslash. The other lines are what they print.
void run_transcript(Terminal& terminal, const std::string& text, int allowed_status) {
  const std::vector<std::string> lines = lines_of(text);
  const auto is_command = [](const std::string& line) { return line.starts_with("$ "); };
  for (auto line = lines.begin(); line != lines.end();) {
    if (!is_command(*line)) throw Mismatch("it begins with no command");
    std::string command = line++->substr(2);
    while (command.ends_with('\\') && line != lines.end()) command += '\n' + *line++;
    const auto next = std::find_if(line, lines.end(), is_command);
    require_shown(run(terminal, command + '\n', allowed_status), {line, next});
    line = next;
  }
}

// The lines with a space or a minus must be in the file, together and just once.
void edit(const fs::path& file, const std::string& difference) {
  std::string before = "\n", after = "\n";
  for (const std::string& line : lines_of(difference)) {
    const std::string text = (line.empty() ? "" : line.substr(1)) + '\n';
    if (!line.starts_with('+')) before += text;
    if (!line.starts_with('-')) after += text;
  }
  std::string text = '\n' + support::contents_of(file);
  const std::size_t at = text.find(before);
  if (at == std::string::npos || at != text.rfind(before)) {
    throw Mismatch(
        fmt::format("{} does not have this just once:{}", file.filename().string(), before));
  }
  std::ofstream(file) << text.replace(at, before.size(), after).substr(1);
}

// False if the block is not about a file.
bool apply_to_file(const Block& block, const Page& page, const fs::path& checkout) {
  for (const auto& [mark, name] : block.marks) {
    const fs::path file = checkout / name;
    if (mark == "file") {
      create_directories(file.parent_path());
      std::ofstream(file) << block.text;
    } else if (mark == "append") {
      if (!exists(file)) throw Mismatch("there is no " + name);
      std::ofstream(file, std::ios::app) << '\n' << block.text;
    } else if (mark == "edit") {
      edit(file, block.text);
    } else if (mark == "excerpt") {
      if (support::contents_of(file).find(block.text) == std::string::npos) {
        throw Mismatch("this is not in " + name);
      }
    } else {
      continue;
    }
    if (std::ranges::count(page.code_spans, name) == 0)
      throw Mismatch("the text never names " + name);
    return true;
  }
  return false;
}

void take(const Block& block, const Page& page, Terminal& terminal) {
  if (apply_to_file(block, page, terminal.checkout())) return;
  const std::string text =
      block.has("port")
          ? std::regex_replace(block.text, std::regex(block.marks.at("port")), free_port())
          : block.text;
  if (block.language == "sh") {
    run(terminal, text);
  } else if (block.language == "console") {
    run_transcript(terminal, text, block.has("status") ? std::stoi(block.marks.at("status")) : 0);
  } else {
    throw Mismatch("nothing runs this block, and no not-run=\"REASON\" says why");
  }
}

std::vector<std::uint32_t> pixels_of(const fs::path& file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&image, file.c_str()) == 0) return {};
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint32_t> pixels(std::size_t{image.width} * image.height);
  png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
  return pixels;
}

// One pixel in a hundred may differ, since addresses on the screen depend on the compiler.
void compare_pictures(const fs::path& shown, const fs::path& made) {
  if (std::getenv("UPDATE_PICTURES") != nullptr) {
    copy_file(made, shown, fs::copy_options::overwrite_existing);
  }
  const std::vector<std::uint32_t> old = pixels_of(shown), fresh = pixels_of(made);
  std::size_t same = 0;
  for (std::size_t i = 0; i < std::min(old.size(), fresh.size()); ++i)
    same += old[i] == fresh[i] ? 1 : 0;
  if (same <= fresh.size() * 99 / 100) {
    throw Mismatch(shown.string() +
                   " is stale: run 'make test-docs UPDATE_PICTURES=1', and look at it");
  }
}

}  // namespace

std::string follow(const Page& page, Pace pace) {
  Terminal terminal(pace == Pace::kWithSlowBlocks);
  std::string place;
  try {
    for (const Block& block : page.blocks) {
      place = block.place;
      if (block.has("not-run") && !block.marks.at("not-run").empty()) continue;
      if (!block.has("slow") || pace == Pace::kWithSlowBlocks) take(block, page, terminal);
    }
    place = page.path;
    for (const fs::path picture : page.pictures) {
      const fs::path made = terminal.checkout() / picture.filename();
      if (exists(made)) compare_pictures(page.path.parent_path() / picture, made);
    }
  } catch (const Mismatch& mismatch) {
    return place + ": " + mismatch.what();
  }
  return "";
}

}  // namespace docs
