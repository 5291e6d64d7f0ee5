// A frame as files.
#pragma once

#include <list>
#include <span>
#include <string>

#include "host/support/files.hpp"
#include "sim/model/display/frame.hpp"

namespace host {

// 8 bits each of red, green and blue.
std::string encode_png(std::span<const sim::Frame::Pixel> pixels, unsigned width);
inline std::string encode_png(const sim::Frame& frame) {
  return encode_png(frame.pixels, sim::Frame::kWidth);
}

// As voxbeam-0001.png, or the next name that is free.
std::filesystem::path save_numbered_screenshot(const sim::Frame& frame);

struct ScreenPaths {
  OptionalPath output;  // these two get the same PNG
  OptionalPath screen;
  OptionalPath text;
};

// Whichever of those are given.
class ScreenFiles {
 public:
  // Throws if one of them cannot be written, so make this before long work.
  explicit ScreenFiles(const ScreenPaths& paths);

  bool wanted() const { return !outputs_.empty(); }
  // Replaces all of the files, or none.
  void save(const sim::Frame& frame);

 private:
  using Encoder = std::string (*)(const sim::Frame&);
  struct Output {
    Output(const std::filesystem::path& path, Encoder encoder) : file(path), encode(encoder) {}
    OutputFile file;
    Encoder encode;
  };

  std::list<Output> outputs_;
};

}  // namespace host
