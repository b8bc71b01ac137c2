#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

namespace tw {
namespace sort_detail {

inline constexpr std::ptrdiff_t short_run = 16;

template <class Iterator, class Less>
constexpr void insertion_sort(Iterator first, Iterator last, Less& less) {
  for (Iterator next = first; next != last; ++next) {
    if (next == first || !less(*next, *(next - 1))) continue;
    auto held = std::move(*next);
    Iterator hole = next;
    for (; hole != first && less(held, *(hole - 1)); --hole) *hole = std::move(*(hole - 1));
    *hole = std::move(held);
  }
}

/// Merges two sorted neighbours with no buffer: cut both at one value, and swap the inner parts.
template <class Iterator, class Less>
constexpr void merge(Iterator first, Iterator middle, Iterator last, Less& less) {
  if (first == middle || middle == last || !less(*middle, *(middle - 1))) return;
  if (last - first <= short_run) {
    insertion_sort(first, last, less);
    return;
  }
  Iterator left_cut = first + ((middle - first) / 2);
  Iterator right_cut = middle + ((last - middle) / 2);
  if (middle - first > last - middle) {
    right_cut = std::lower_bound(middle, last, *left_cut, less);
  } else {
    left_cut = std::upper_bound(first, middle, *right_cut, less);
  }
  const Iterator joint = std::rotate(left_cut, middle, right_cut);
  sort_detail::merge(first, left_cut, joint, less);
  sort_detail::merge(joint, right_cut, last, less);
}

template <class Iterator, class Less>
constexpr void merge_sort(Iterator first, Iterator last, Less& less) {
  if (last - first <= short_run) {
    insertion_sort(first, last, less);
    return;
  }
  const Iterator middle = first + ((last - first) / 2);
  merge_sort(first, middle, less);
  merge_sort(middle, last, less);
  sort_detail::merge(first, middle, last, less);
}

}  // namespace sort_detail

/// A stable sort that allocates nothing. `std::sort` orders ties differently from one library to
/// the next, and `std::stable_sort` uses the heap. O(n log² n), and O(n) when already in order.
template <class Range, class Less>
constexpr void sort(Range&& range, Less less) {
  sort_detail::merge_sort(std::begin(range), std::end(range), less);
}

template <class Range>
constexpr void sort(Range&& range) {
  tw::sort(range, [](const auto& left, const auto& right) { return left < right; });
}

}  // namespace tw
