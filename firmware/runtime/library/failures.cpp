// Where the C++ library would throw, the program says why and aborts.
#include <bits/functexcept.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace {

[[noreturn]] void fail(const char* cause) {
  std::fputs("Aborted: ", stderr);
  std::fputs(cause, stderr);
  std::fputc('\n', stderr);
  std::abort();
}

}  // namespace

extern "C" void __cxa_pure_virtual() { fail("a pure virtual function was called"); }
[[gnu::weak]] void* __dso_handle = nullptr;

namespace std {

void terminate() noexcept { fail("std::terminate"); }
void __throw_bad_alloc() { fail("out of memory"); }
void __throw_bad_array_new_length() { fail("an array is too long"); }
void __throw_bad_function_call() { fail("an empty std::function was called"); }
void __throw_logic_error(const char* cause) { fail(cause); }
void __throw_domain_error(const char* cause) { fail(cause); }
void __throw_invalid_argument(const char* cause) { fail(cause); }
void __throw_length_error(const char* cause) { fail(cause); }
void __throw_out_of_range(const char* cause) { fail(cause); }
void __throw_runtime_error(const char* cause) { fail(cause); }
void __throw_overflow_error(const char* cause) { fail(cause); }

void __throw_out_of_range_fmt(const char* format, ...) {
  char cause[200];
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(cause, sizeof cause, format, values);
  va_end(values);
  fail(cause);
}

void __glibcxx_assert_fail(const char*, int, const char*, const char* condition) noexcept {
  fail(condition != nullptr ? condition : "an assertion of the C++ library");
}

}  // namespace std

extern "C" void __cxa_throw_bad_array_new_length() { std::__throw_bad_array_new_length(); }
