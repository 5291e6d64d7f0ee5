#include "tests/docs/wave_file.hpp"

#include <fmt/core.h>
#include <gtkwave/fstapi.h>

#include <stdexcept>

namespace docs {
namespace {

std::map<std::string, std::string> names_in(const char* enum_table) {
  fstETab* const table = fstUtilityExtractEnumTableFromString(enum_table);
  std::map<std::string, std::string> names;
  for (std::uint32_t i = 0; i < table->elem_count; ++i) {
    names[table->val_arr[i]] = table->literal_arr[i];
  }
  fstUtilityFreeEnumTable(table);
  return names;
}

}  // namespace

WaveFile::WaveFile(const std::string& path) : reader_(fstReaderOpen(path.c_str())) {
  if (reader_ == nullptr) throw std::runtime_error(path + " is no waveform file");
  std::vector<std::string> scopes{""};
  std::map<std::uint64_t, Names> enumerations;
  Names of_next_signal;
  while (const fstHier* item = fstReaderIterateHier(reader_)) {
    if (item->htyp == FST_HT_SCOPE) scopes.push_back(scopes.back() + item->u.scope.name + '.');
    if (item->htyp == FST_HT_UPSCOPE) scopes.pop_back();
    if (item->htyp == FST_HT_ATTRBEGIN && item->u.attr.subtype == FST_MT_ENUMTABLE) {
      const auto& attribute = item->u.attr;
      if (*attribute.name != '\0') {
        enumerations[attribute.arg] = names_in(attribute.name);
      } else {
        of_next_signal = enumerations.at(attribute.arg);
      }
    }
    if (item->htyp == FST_HT_VAR) {
      const std::string name = item->u.var.name;
      signals_[scopes.back() + name.substr(0, name.find(' '))] = {item->u.var.handle,
                                                                  of_next_signal};
      of_next_signal.clear();
    }
  }
}

WaveFile::~WaveFile() { fstReaderClose(reader_); }

const WaveFile::Signal& WaveFile::find(const std::string& name) const {
  const auto found = signals_.find(name);
  if (found == signals_.end()) throw std::runtime_error("the RTL has no signal " + name);
  return found->second;
}

WaveFile::Changes WaveFile::changes_of(const Signal& signal) const {
  Changes changes;
  fstReaderClrFacProcessMaskAll(reader_);
  fstReaderSetFacProcessMask(reader_, signal.handle);
  const auto note = [](void* into, std::uint64_t time, fstHandle, const unsigned char* bits) {
    (*static_cast<Changes*>(into))[time] = reinterpret_cast<const char*>(bits);
  };
  fstReaderIterBlocks(reader_, note, &changes, nullptr);
  return changes;
}

std::vector<std::string> WaveFile::sample(const std::string& signal,
                                          const std::string& clock) const {
  const Signal& sampled = find(signal);
  const Changes changes = changes_of(sampled);
  std::vector<std::string> values;
  for (const auto& [time, level] : changes_of(find(clock))) {
    const auto next = changes.lower_bound(time);
    if (level != "1" || next == changes.begin()) continue;
    const std::string& bits = std::prev(next)->second;
    values.push_back(sampled.names.contains(bits)
                         ? sampled.names.at(bits)
                         : fmt::format("{:x}", std::stoull(bits, nullptr, 2)));
  }
  return values;
}

}  // namespace docs
