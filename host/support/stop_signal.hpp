// Ctrl-C, `kill` and a closed terminal, as a request that a command meets in its own time.
#pragma once

namespace host {

// From now on those signals end nothing by themselves. Nor does a pipe whose reader they have
// ended: writing to it fails instead.
void catch_stop_signals();
// Whether one has come since.
bool stop_asked();
// The exit status that a shell would give a program which that signal had ended.
int stop_status();

}  // namespace host
