#pragma once

#include <functional>

namespace limber {

/// How many threads the machine runs at once.
int core_count();

/// Calls `work(job)` for each job from 0 to `count`, on up to `threads` threads, and waits for them
/// all. `work` must not throw.
void for_jobs(int count, int threads, const std::function<void(int)>& work);

/// The same with `work(first, end)`, for ranges of small items that together cover 0 to `count`.
void for_ranges(int count, int threads, const std::function<void(int, int)>& work);

}  // namespace limber
