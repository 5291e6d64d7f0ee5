// The parts of std::string that its header may expect a library to have.
#include <string>

template class std::allocator<char>;
template class std::basic_string<char>;
