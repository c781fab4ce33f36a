#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

#include "framework/lanes/lanes.hpp"

namespace hedgerow {

/// A lane is one agent in one replicate, and a pack is this many lanes. Every array that crosses an interface
/// is laid out [pack][row][lane], whatever the instruction set.
inline constexpr int pack_width = 32;

/// A view of such an array. A row is usually an action.
template <class T>
struct Rows {
  T* data = nullptr;
  std::ptrdiff_t stride = 0;  ///< Elements from one pack to the next; 0 where all packs share their rows.

  T* row(std::ptrdiff_t pack, std::ptrdiff_t index = 0) const {
    return data + pack * stride + index * pack_width;
  }
  Rows from_pack(std::ptrdiff_t pack) const { return {row(pack), stride}; }
  Rows from_row(std::ptrdiff_t index) const { return {row(0, index), stride}; }

  explicit operator bool() const { return data != nullptr; }
  operator Rows<const T>() const { return {data, stride}; }
};

/// The rows of some lanes of one pack, as numbers to compute with: `shares[action] *= 2`.
template <class Real, class T = double>
class Column {
 public:
  using Number = Like<Real, std::remove_const_t<T>>;
  using Stored = std::conditional_t<std::is_const_v<T>, const Number, Number>;

  explicit Column(T* first) : first_(first) {}
  Stored& operator[](std::ptrdiff_t row) const {
    return *reinterpret_cast<Stored*>(first_ + row * pack_width);
  }
  operator Column<Real, const T>() const { return Column<Real, const T>(first_); }

 private:
  T* first_;
};

struct Zeros {
  std::unique_ptr<void, decltype(&std::free)> owner{nullptr, &std::free};
  void* start = nullptr;  ///< On a cache line.
};
Zeros allocate_zeros(std::size_t bytes);

/// Owns an array that starts as zeros.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(std::size_t packs, std::size_t rows) {
    if (packs * rows == 0) return;
    size_ = packs * rows * pack_width * sizeof(T);
    memory_ = allocate_zeros(size_);
    rows_ = {static_cast<T*>(memory_.start), static_cast<std::ptrdiff_t>(rows * pack_width)};
  }

  Rows<T> rows() const { return rows_; }
  /// The first pack's rows, for every pack.
  Rows<T> shared() const { return {rows_.data, 0}; }
  explicit operator bool() const { return static_cast<bool>(rows_); }
  std::span<std::byte> bytes() const { return {static_cast<std::byte*>(memory_.start), size_}; }

 private:
  Zeros memory_;
  Rows<T> rows_;
  std::size_t size_ = 0;
};

}  // namespace hedgerow
