// The red-black tree under std::map and std::set.
//
// The header stands for the end. It is red, it and the root are each other's parent, and its left
// and right are the first and the last node.
#include <map>
#include <utility>

namespace {

using Node = std::_Rb_tree_node_base;
using Side = Node* Node::*;
using std::_S_black;
using std::_S_red;

constexpr Side kLeft = &Node::_M_left, kRight = &Node::_M_right;

Side opposite(Side side) { return side == kLeft ? kRight : kLeft; }
Side side_of(const Node* child, const Node* parent) {
  return parent->_M_left == child ? kLeft : kRight;
}
bool is_red(const Node* node) { return node != nullptr && node->_M_color == _S_red; }
bool is_header(const Node* node) { return is_red(node) && node->_M_parent->_M_parent == node; }

Node* farthest(Node* node, Side side) {
  while (node->*side != nullptr) node = node->*side;
  return node;
}

// The next in that direction, or the header.
Node* neighbour(const Node* node, Side side) {
  if (node->*side != nullptr) return farthest(node->*side, opposite(side));
  while (!is_header(node->_M_parent) && node->_M_parent->*side == node) node = node->_M_parent;
  return node->_M_parent;
}

Node* previous(const Node* node) {
  return is_header(node) ? node->_M_right : neighbour(node, kLeft);
}

void adopt(Node* parent, Side side, Node* child) {
  parent->*side = child;
  if (child != nullptr) child->_M_parent = parent;
}

// Hangs `heir`, which may be null, where `node` hangs.
void replace(const Node* node, Node* heir, Node& header) {
  Node* const parent = node->_M_parent;
  adopt(parent, parent == &header ? &Node::_M_parent : side_of(node, parent), heir);
}

// `node` goes down on that side, and its other child takes its place.
void rotate(Node* node, Side side, Node& header) {
  Node* const riser = node->*opposite(side);
  adopt(node, opposite(side), riser->*side);
  replace(node, riser, header);
  adopt(riser, side, node);
}

// Every path through `node`, which may be null, is one black node short.
void restore_blackness(Node* node, Node* parent, Node& header) {
  while (parent != &header && !is_red(node)) {
    const Side near = side_of(node, parent), far = opposite(near);
    if (is_red(parent->*far)) {
      std::swap(parent->_M_color, (parent->*far)->_M_color);
      rotate(parent, near, header);
    }
    Node* sibling = parent->*far;
    if (!is_red(sibling->_M_left) && !is_red(sibling->_M_right)) {
      sibling->_M_color = _S_red;
      node = std::exchange(parent, parent->_M_parent);
      continue;
    }
    if (!is_red(sibling->*far)) {
      rotate(sibling, far, header);
      sibling = parent->*far;
    }
    sibling->_M_color = std::exchange(parent->_M_color, _S_black);
    (sibling->*far)->_M_color = _S_black;
    rotate(parent, near, header);
    return;
  }
  if (node != nullptr) node->_M_color = _S_black;
}

}  // namespace

Node* std::_Rb_tree_increment(Node* node) noexcept { return neighbour(node, kRight); }
const Node* std::_Rb_tree_increment(const Node* node) noexcept { return neighbour(node, kRight); }
Node* std::_Rb_tree_decrement(Node* node) noexcept { return previous(node); }
const Node* std::_Rb_tree_decrement(const Node* node) noexcept { return previous(node); }

void std::_Rb_tree_insert_and_rebalance(bool on_left, Node* node, Node* parent,
                                        Node& header) noexcept {
  *node = {_S_red, parent, nullptr, nullptr};
  if (parent == &header) {
    header._M_parent = header._M_left = header._M_right = node;
  } else {
    const Side side = on_left ? kLeft : kRight;
    parent->*side = node;
    if (header.*side == parent) header.*side = node;
  }

  while (node != header._M_parent && is_red(node->_M_parent)) {
    Node* const grandparent = node->_M_parent->_M_parent;
    const Side near = side_of(node->_M_parent, grandparent), far = opposite(near);
    grandparent->_M_color = _S_red;
    if (is_red(grandparent->*far)) {
      grandparent->_M_left->_M_color = grandparent->_M_right->_M_color = _S_black;
      node = grandparent;
      continue;
    }
    if (node->_M_parent->*far == node) rotate(node->_M_parent, near, header);
    (grandparent->*near)->_M_color = _S_black;
    rotate(grandparent, far, header);
    break;
  }
  header._M_parent->_M_color = _S_black;
}

Node* std::_Rb_tree_rebalance_for_erase(Node* node, Node& header) noexcept {
  for (const Side side : {kLeft, kRight}) {
    if (header.*side == node) header.*side = neighbour(node, opposite(side));
  }

  // A node with two children has its place taken by the next one, which leaves a place instead.
  const bool full = node->_M_left != nullptr && node->_M_right != nullptr;
  Node* const leaver = full ? farthest(node->_M_right, kLeft) : node;
  Node* const child = leaver->_M_left != nullptr ? leaver->_M_left : leaver->_M_right;
  Node* const parent = leaver->_M_parent == node ? leaver : leaver->_M_parent;
  const bool was_red = is_red(leaver);
  replace(leaver, child, header);
  if (full) {
    leaver->_M_color = node->_M_color;
    for (const Side side : {kLeft, kRight}) adopt(leaver, side, node->*side);
    replace(node, leaver, header);
  }
  if (!was_red) restore_blackness(child, parent, header);
  return node;
}
