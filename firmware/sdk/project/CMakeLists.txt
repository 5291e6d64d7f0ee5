# In place of the Makefile:
#   cmake -B build --toolchain sdk/toolchain.cmake && cmake --build build
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "")
project(main C CXX ASM)

add_executable(main main.cpp)
target_compile_options(main PRIVATE -Wall -Wextra)
