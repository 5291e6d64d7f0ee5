// From cells back to Minecraft's block states. It imports candidates, and compares them with the
// cell, so the two ways cannot disagree.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <tuple>

#include "host/volume/export/families.hpp"
#include "host/volume/formats/minecraft/block_table.hpp"

namespace volume::minecraft {

struct FoundState {
  StateText state;
  int version = kOwnVersion;
  bool is_itself = false;  // it is the block that was imported, though perhaps opened or switched
  bool lost_shape = false;
};

class StateFinder {
 public:
  explicit StateFinder(const Job& job);

  // For a solid cell with that mark.
  FoundState find(const Cell& cell, Origins::Mark mark);

 private:
  // A cell without its colours.
  struct Form {
    static constexpr std::size_t kTexels = Design{}.cells.size();
    std::bitset<kTexels> filled;
    std::bitset<kTexels> foreign;  // not of the cell's own block
    CustomCell built_in;           // its design, turn and state, if the design is a built-in one
    unsigned turn;

    Form(const Cell& cell, const Legend& legend);
    // 0 if they look the same.
    std::size_t distance(const Form& other) const {
      return (filled ^ other.filled).count() + (foreign != other.foreign ? 1 : 0);
    }
  };
  struct Pose {
    StateText properties;
    Form form;
  };
  struct Candidate {
    const Member* member;
    Look look;
    std::string type_name;
    Appearance appearance;
  };

  const std::vector<Pose>& poses_of(const Family& family, const Look& look);
  static const Pose& nearest(std::span<const Pose> poses, const Form& wanted);
  const std::vector<Candidate>& candidates();
  std::optional<FoundState> as_imported(const Origin& origin, const Cell& cell);
  std::optional<StateText> posed_like(const StateText& state, const Cell& cell);
  FoundState likest(const Cell& cell);

  const Legend& legend_;
  Job scratch_;  // it has the candidates' types and designs
  LookTable looks_;
  std::vector<Candidate> candidates_;
  std::map<std::tuple<const Family*, int, const Shape*>, std::vector<Pose>> poses_;
};

}  // namespace volume::minecraft
