// What every test includes.
#include "tests/support/catch.hpp"
#include "tools/precompiled.hpp"
