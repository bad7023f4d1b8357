#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace limber {

/// Threads that share out jobs with their caller. A batch waits only for its jobs, never for a
/// thread that a busy machine is slow to wake.
class JobPool {
 public:
  /// `threads` counts the caller's. Where the system allows fewer, those do all the jobs.
  explicit JobPool(int threads);
  JobPool(const JobPool&) = delete;
  JobPool& operator=(const JobPool&) = delete;
  ~JobPool();

  /// Calls `work(job)` for each job from 0 to `count`, and waits for them. `work` must not throw.
  void run(int count, const std::function<void(int)>& work);

 private:
  void take_jobs(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const std::function<void(int)>* work_ = nullptr;
  int count_ = 0;
  int next_ = 0;
  int done_ = 0;
  bool is_closing_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace limber
