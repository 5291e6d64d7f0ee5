// Whatever the manual points to exists, and so does whatever points to it.
#include <algorithm>
#include <regex>

#include "tests/docs/page.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

namespace fs = std::filesystem;

std::vector<docs::Page> manual() {
  std::vector<docs::Page> pages = docs::pages_in("docs");
  pages.emplace_back("README.md");
  return pages;
}

fs::path file_of(const docs::Page& page, const std::string& link) {
  const std::string file = link.substr(0, link.find('#'));
  return file.empty() ? page.path : (page.path.parent_path() / file).lexically_normal();
}

bool resolves(const docs::Page& page, const std::string& link) {
  if (link.find("://") != std::string::npos) return true;
  const std::size_t hash = link.find('#');
  if (hash == std::string::npos) return exists(file_of(page, link));
  return docs::Page(file_of(page, link)).anchors.contains(link.substr(hash + 1));
}

bool makes(const docs::Page& page, const std::string& path) {
  return std::ranges::any_of(page.blocks, [&path](const docs::Block& block) {
    return block.has("file") && block.marks.at("file").starts_with(path);
  });
}

}  // namespace

TEST_CASE("every link and anchor resolves") {
  std::vector<docs::Page> pages = manual();
  pages.emplace_back("CHANGELOG.md");
  for (const docs::Page& page : pages) {
    for (const auto& links : {page.links, page.pictures}) {
      for (const std::string& link : links) {
        CAPTURE(page.path, link);
        CHECK(resolves(page, link));
      }
    }
  }
}

TEST_CASE("the README lists every page") {
  const docs::Page readme("README.md");
  std::set<fs::path> listed;
  for (const std::string& link : readme.links) listed.insert(file_of(readme, link));
  for (const docs::Page& page : docs::pages_in("docs")) {
    CAPTURE(page.path);
    CHECK(listed.contains(page.path));
  }
}

TEST_CASE("every source path and make target that the manual names exists") {
  // A capital marks a stand-in, as in constraints/boards/NAME.mk.
  const std::regex path(
      "(constraints|docs|examples|firmware|host|rtl|scenes|sim|tests|tools)/[a-z0-9_./-]*");
  const std::regex command("make ([a-z-]+)( .*)?");
  const std::string rules =
      support::run_command("env -u MAKEFLAGS make --print-data-base --question help").output;
  for (const docs::Page& page : manual()) {
    for (const std::string& span : page.code_spans) {
      CAPTURE(page.path, span);
      std::smatch target;
      if (std::regex_match(span, path)) CHECK((fs::exists(span) || makes(page, span)));
      if (std::regex_match(span, target, command)) {
        CHECK(rules.find('\n' + target.str(1) + ':') != std::string::npos);
      }
    }
  }
}

TEST_CASE("every page that the code names exists") {
  const auto named = support::run_command(
      "grep -rIoE 'docs/[a-z0-9/-]+[.]md' Makefile constraints examples firmware host rtl sim "
      "tests tools");
  REQUIRE(named.status == 0);
  for (const std::string& line : docs::lines_of(named.output)) {
    INFO(line);
    CHECK(fs::exists(line.substr(line.find(':') + 1)));
  }
}
