// The links of std::list: a ring of nodes, one of which stands for the end.
#include <list>
#include <utility>

namespace {

using Link = std::__detail::_List_node_base;

void join(Link* before, Link* after) {
  before->_M_next = after;
  after->_M_prev = before;
}

void move_all(Link& from, Link& to) {
  if (from._M_next != &from) to._M_transfer(from._M_next, &from);
}

}  // namespace

// Puts this before `position`.
void Link::_M_hook(Link* position) noexcept {
  join(position->_M_prev, this);
  join(this, position);
}

void Link::_M_unhook() noexcept { join(_M_prev, _M_next); }

// Moves [first, last) to before this.
void Link::_M_transfer(Link* first, Link* last) noexcept {
  if (this == last) return;
  Link* const final = last->_M_prev;
  join(first->_M_prev, last);
  join(_M_prev, first);
  join(final, this);
}

void Link::_M_reverse() noexcept {
  Link* link = this;
  do {
    std::swap(link->_M_next, link->_M_prev);
    link = link->_M_prev;
  } while (link != this);
}

void Link::swap(Link& one, Link& other) noexcept {
  Link spare{&spare, &spare};
  move_all(one, spare);
  move_all(other, one);
  move_all(spare, other);
}
