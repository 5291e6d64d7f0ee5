// Work that is spread over the cores, in processes: a simulation cannot share one with another.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace host {

// How many cores this process may use.
unsigned usable_cores();

// Calls `work` for each index below `count`, in up to `jobs` copies of this process, which must
// have no other thread. `take` gets the results here, in order. What `work` throws is thrown here,
// as a std::runtime_error. With one job, it is all done here.
void map_in_processes(std::size_t count, unsigned jobs,
                      const std::function<std::string(std::size_t)>& work,
                      const std::function<void(std::size_t, const std::string&)>& take);

}  // namespace host
