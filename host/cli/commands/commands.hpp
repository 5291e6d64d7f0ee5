// The commands. Each returns its exit status, or throws a std::exception whose message is one line
// that names the file and the cause.
#pragma once

#include "host/run/options.hpp"

namespace host {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitOutOfCycles = 124;

// Prints part of a benchmark's table. With --json the table is only a report of progress.
void say(const Options& options, const std::string& text);

int play(const Options& given);
int render(const Options& given);
int bench(const Options& given);
int bench_flight(const Options& given);
int bench_tick(const Options& given);
int exec(const Options& options);
int new_world(const Options& options);
int worlds(const Options& options);
int convert(const Options& options);
int info(const Options& options);
int recover(const Options& options);

// For a board.
int flash(const Options& options);
int load(const Options& options);
int upload(const Options& options);
int push(const Options& options);
int pull(const Options& options);
int screenshot(const Options& options);
int registers(const Options& options);
int doctor(const Options& options);
int serve(const Options& options);

}  // namespace host
