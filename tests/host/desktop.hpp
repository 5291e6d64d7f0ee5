// The real window, on an X server of the test's own, driven by xdotool.
#pragma once

#include <cstring>
#include <nlohmann/json.hpp>

#include "sim/model/display/screen_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace test {

// The game in a window that exactly fills a virtual screen.
class Desktop {
 public:
  explicit Desktop(const std::string& options) {
    REQUIRE(support::eventually(
        [&] { return server_.output().ends_with('\n') || !server_.running(); }));
    REQUIRE(server_.running());
    on_display_ = "env -u SDL_VIDEODRIVER DISPLAY=:" + std::to_string(std::stoi(server_.output()));
    game_ = std::make_unique<support::Process>(
        on_display_ + " env -C " + directory.path().string() + " " +
        std::filesystem::absolute("build/bin/voxbeam").string() + " play --json " + options);
    if (options.find("--board") == std::string::npos) {
      await_text("chunks");
    } else {
      await_console("chunks");
    }
    window_ = std::to_string(std::stoul(xdotool("search --name voxbeam")));
    xdotool("mousemove 400 240 windowfocus --sync " + window_);
  }

  std::string xdotool(const std::string& arguments) const {
    const auto outcome = support::run_command(on_display_ + " xdotool " + arguments);
    CAPTURE(arguments, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  void resize(const std::string& size) const { xdotool("windowsize " + window_ + " " + size); }

  // The server keeps its screen in a file, of which the pixels are the end.
  sim::Frame screen() const {
    const std::string file = support::contents_of(directory / "Xvfb_screen0");
    sim::Frame frame;
    const std::size_t bytes = frame.pixels.size() * sizeof(sim::Frame::Pixel);
    REQUIRE(file.size() > bytes);
    std::memcpy(frame.pixels.data(), &file[file.size() - bytes], bytes);
    for (sim::Frame::Pixel& pixel : frame.pixels) pixel &= 0xFFFFFF;
    return frame;
  }

  void await(const std::string& what, const std::function<bool()>& done) {
    CAPTURE(what);
    REQUIRE(support::eventually([&] { return done() || !game_->running(); }));
    if (!game_->running()) FAIL(game_->wait().errors);
  }

  void await_text(const std::string& text, bool present = true) {
    await(text, [&] {
      return (sim::display::screen_text(screen()).find(text) != std::string::npos) == present;
    });
  }

  // Presses a key, and waits for what that is to show.
  void tap(const std::string& key, const std::string& text) {
    xdotool("key " + key);
    await_text(text);
    xdotool("sleep 0.1");  // so that the game sees it let go
  }

  // After whatever was last awaited there.
  void await_console(const std::string& text) {
    await(text, [&] { return game_->errors().find(text, console_read_) != std::string::npos; });
    console_read_ = game_->errors().find(text, console_read_);
  }

  void await_title(const std::string& text) {
    await(text,
          [&] { return xdotool("getwindowname " + window_).find(text) != std::string::npos; });
  }

  std::string console() const { return game_->errors(); }

  nlohmann::json quit() {
    xdotool("key F10");
    const support::Outcome outcome = game_->wait();
    CAPTURE(outcome.errors);
    REQUIRE(outcome.status == 0);
    return nlohmann::json::parse(outcome.output);
  }

  support::ScratchDirectory directory;

 private:
  support::Process server_{"Xvfb -displayfd 1 -nolisten tcp -screen 0 800x480x24 -fbdir " +
                           directory.path().string()};
  std::string on_display_;
  std::unique_ptr<support::Process> game_;
  std::string window_;
  std::size_t console_read_ = 0;
};

}  // namespace test
