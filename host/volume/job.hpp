// What the operators of one conversion share. It must outlive every Volume made for it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "host/volume/allocator.hpp"
#include "host/volume/legend.hpp"
#include "host/volume/options.hpp"

namespace volume {

class StoredWorld;

class Job {
 public:
  explicit Job(Options chosen = {}) : options(std::move(chosen)) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  Options options;
  Legend legend;
  std::string output;                       // the file to write, if there is one
  std::shared_ptr<const StoredWorld> base;  // the world that a model is placed into
  std::optional<Int3> focus;                // what to show first of a large world
  std::function<void(double done)> progress = [](double) {};  // from 0 to 1
  // Called before a model's file is replaced, when all that the input brings in has been read.
  std::function<void()> once_read = [] {};
  std::string companion;  // what a writer has for the companion_of() its file

  std::set<Key> restless_machines;  // by their cells: see circuits.hpp

  // What readers and writers have to tell the user.
  std::set<std::string> warnings;
  std::set<std::string> unknown_blocks;
  std::map<std::string, std::uint64_t> counts;  // such as "triangles"
  ColourChange largest_clustering;              // to meet the option `colours`

  // The one that the options name when it is first needed.
  Allocator& allocator() {
    if (!allocator_) allocator_ = Allocator::named(options.allocator);
    return *allocator_;
  }

 private:
  std::unique_ptr<Allocator> allocator_;
};

}  // namespace volume
