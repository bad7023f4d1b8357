#include "authoring/jobs/ranges.h"

#include <algorithm>
#include <thread>

#include "authoring/jobs/pool.h"

namespace limber {

int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

void for_jobs(int count, int threads, const std::function<void(int)>& work) {
  JobPool(std::min(threads, count)).run(count, work);
}

void for_ranges(int count, int threads, const std::function<void(int, int)>& work) {
  constexpr int kRange = 128;
  for_jobs((count + kRange - 1) / kRange, threads,
           [&](int job) { work(job * kRange, std::min(count, (job + 1) * kRange)); });
}

}  // namespace limber
