// The two wrappings of DEFLATE that files are written in.
#pragma once

#include <string>

#include "host/volume/geometry.hpp"

namespace volume {

std::string as_zlib(Bytes plain);
std::string as_gzip(Bytes plain);

}  // namespace volume
